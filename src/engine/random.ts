/** Numbers from 0 up to 1, the same for the same seed. */
export type Random = () => number;

/** A SplitMix-style generator: a counter whose bits are scrambled by multiplying and shifting. */
export function seededRandom(seed: number): Random {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const pick = <T>(items: readonly T[], random: Random): T =>
  items[Math.floor(random() * items.length)];

/**
 * Gumbel noise. Adding it to each of several scores and taking the highest picks one at random,
 * with softmax probabilities.
 */
export const gumbel = (random: Random): number => -Math.log(-Math.log(Math.max(random(), 1e-9)));
