/** `BENCH_SIZE=0.02` shrinks the long benchmarks to a smoke test. */
export function sized(count: number, least = 1): number {
  const share = Number(process.env.BENCH_SIZE || 1);
  if (!(share > 0)) throw new Error('BENCH_SIZE must be a number above 0, such as 0.02.');
  return Math.max(least, Math.round(count * share));
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
