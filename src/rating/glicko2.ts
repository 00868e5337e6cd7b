/**
 * The Glicko-2 rating system. The steps are numbered as in Mark Glickman's "Example of the Glicko-2
 * system".
 */
export interface Strength {
  readonly rating: number;
  /** How uncertain the rating is, as a standard deviation in rating points. */
  readonly deviation: number;
  /** How much the player's strength is expected to change in one rating period. */
  readonly volatility: number;
}

export interface RatedResult {
  readonly opponent: Strength;
  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  readonly score: number;
}

export const NEWCOMER: Strength = { rating: 1500, deviation: 350, volatility: 0.06 };
/** The paper's τ, which limits how fast the volatility changes. */
const TAU = 0.5;
/** Rating points to one unit of the scale on which the system computes. */
const SCALE = 173.7178;
const TOLERANCE = 1e-6;

/** A player's strength after a rating period with these results, of which there is at least one. */
export function afterPeriod(player: Strength, results: readonly RatedResult[]): Strength {
  // Steps 2 to 4: how much the results tell, and how far they are from those expected.
  let information = 0;
  let surprise = 0;
  for (const { opponent, score } of results) {
    const weight = 1 / Math.sqrt(1 + 3 * (opponent.deviation / SCALE / Math.PI) ** 2);
    const expected = 1 / (1 + Math.exp((-weight * (player.rating - opponent.rating)) / SCALE));
    information += weight ** 2 * expected * (1 - expected);
    surprise += weight * (score - expected);
  }
  // Step 5.
  const variance = (player.deviation / SCALE) ** 2;
  const volatility = nextVolatility(
    player.volatility,
    variance + 1 / information,
    surprise / information,
  );
  // Steps 6 to 8.
  const nextVariance = 1 / (1 / (variance + volatility ** 2) + information);
  return {
    rating: player.rating + SCALE * nextVariance * surprise,
    deviation: Math.min(SCALE * Math.sqrt(nextVariance), NEWCOMER.deviation),
    volatility,
  };
}

/** Periods without a game make a rating less certain, but never less than a newcomer's. */
export function afterIdlePeriods(player: Strength, periods: number): Strength {
  const grown = Math.sqrt(player.deviation ** 2 + periods * (SCALE * player.volatility) ** 2);
  return { ...player, deviation: Math.min(grown, NEWCOMER.deviation) };
}

/** The most idle periods after which the deviation is still within `limit`. It is negative if it is over already. */
export const idlePeriodsWithin = (player: Strength, limit: number): number =>
  Math.floor((limit ** 2 - player.deviation ** 2) / (SCALE * player.volatility) ** 2);

/**
 * Finds the root of the paper's f by the Illinois method. `x` is the logarithm of a volatility's
 * square, `variance` is the paper's φ² + v, and `improvement` is its Δ.
 */
function nextVolatility(volatility: number, variance: number, improvement: number): number {
  const start = Math.log(volatility ** 2);
  const excess = improvement ** 2 - variance;
  const f = (x: number): number =>
    (Math.exp(x) * (excess - Math.exp(x))) / (2 * (variance + Math.exp(x)) ** 2) -
    (x - start) / TAU ** 2;

  let a = start;
  let b = excess > 0 ? Math.log(excess) : start - TAU;
  while (excess <= 0 && f(b) < 0) b -= TAU;
  let [fa, fb] = [f(a), f(b)];
  while (Math.abs(b - a) > TOLERANCE) {
    const c = a + ((a - b) * fa) / (fb - fa);
    const fc = f(c);
    if (fc * fb <= 0) [a, fa] = [b, fb];
    else fa /= 2;
    [b, fb] = [c, fc];
  }
  return Math.exp(a / 2);
}
