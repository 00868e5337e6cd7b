import fc from 'fast-check';
import { afterIdlePeriods, afterPeriod, NEWCOMER } from '../../src/rating/glicko2';
import { afterGame, establishedUntil, IDLE_PERIOD_MS, viewRating } from '../../src/rating/rating';

const strength = (rating, deviation) => ({ rating, deviation, volatility: 0.06 });

test("the worked example in Glickman's paper", () => {
  const after = afterPeriod(strength(1500, 200), [
    { opponent: strength(1400, 30), score: 1 },
    { opponent: strength(1550, 100), score: 0 },
    { opponent: strength(1700, 300), score: 0 },
  ]);
  // The paper rounds at each step, which moves its last digit.
  expect(after.rating).toBeCloseTo(1464.06, 1);
  expect(after.deviation).toBeCloseTo(151.52, 2);
  expect(after.volatility).toBeGreaterThanOrEqual(0.05999);
  expect(after.volatility).toBeLessThan(0.06);
});

test('the first game between two newcomers', () => {
  const shown = [1, 0.5, 0].map((score) =>
    viewRating(afterGame(undefined, undefined, score, 0), 0),
  );
  expect(shown).toEqual(
    [1662, 1500, 1338].map((rating) => ({ rating, deviation: 290, provisional: true, games: 1 })),
  );
});

test("only whole idle weeks count, and never past a newcomer's deviation", () => {
  const rating = { ...strength(1800, 50), games: 40, playedAt: 0 };
  const deviationAt = (now) => viewRating(rating, now).deviation;
  expect([-IDLE_PERIOD_MS, IDLE_PERIOD_MS - 1, IDLE_PERIOD_MS].map(deviationAt)).toEqual([
    50, 50, 51,
  ]);
  expect(afterIdlePeriods(rating, 5000).deviation).toBe(NEWCOMER.deviation);
  const gain = (at) => afterGame(rating, undefined, 1, at).rating;
  expect(gain(100 * IDLE_PERIOD_MS)).toBeGreaterThan(gain(0));
});

const ratings = fc.record({
  rating: fc.integer({ min: -500, max: 4000 }),
  deviation: fc.double({ min: 20, max: 350, noNaN: true }),
  volatility: fc.double({ min: 0.03, max: 0.2, noNaN: true }),
  games: fc.constant(1),
  playedAt: fc.constant(0),
});

test('a win never lowers a rating and a loss never raises it, however uneven the game', () => {
  fc.assert(
    fc.property(ratings, ratings, (own, opponent) => {
      const [lost, won] = [0, 1].map((score) => afterGame(own, opponent, score, 0));
      expect(lost.rating).toBeLessThanOrEqual(own.rating);
      expect(won.rating).toBeGreaterThanOrEqual(own.rating);
      expect(won.deviation).toBeLessThanOrEqual(NEWCOMER.deviation);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('the time at which a rating becomes provisional agrees with what is shown', () => {
  fc.assert(
    fc.property(ratings, (rating) => {
      const until = establishedUntil(rating);
      expect(viewRating(rating, until ?? 0).provisional).toBe(true);
      if (until !== null) expect(viewRating(rating, until - 1).provisional).toBe(false);
    }),
    { seed: 1, numRuns: 500 },
  );
});
