import fc from 'fast-check';
import { thinkingTime } from '../../src/players/time-use';
import { SEED } from '../rules/positions';

const timeFor = (left, reserveMs = 10) =>
  thinkingTime({ moveMs: 5000, gameMs: null, incrementMs: 0, ...left }, reserveMs);

test("with no game clock, or a long one, it is the move's time less the reserve", () => {
  expect([timeFor({}), timeFor({ gameMs: 3_600_000 })]).toEqual([4990, 4990]);
});

test('an increment is spent', () => {
  expect(timeFor({ gameMs: 20_000, incrementMs: 1000 })).toBe(timeFor({ gameMs: 20_000 }) + 1000);
});

test("it is positive, within the move's time, and at most half of the game's", () => {
  const ms = fc.integer({ min: -100, max: 100_000 });
  fc.assert(
    fc.property(ms, ms, fc.nat(100_000), fc.nat(100), (moveMs, gameMs, incrementMs, reserveMs) => {
      const time = thinkingTime({ moveMs, gameMs, incrementMs }, reserveMs);
      return time >= 1 && time <= Math.max(1, Math.min(moveMs, gameMs / 2) - reserveMs);
    }),
    { seed: SEED },
  );
});

test('a minute lasts for the longest game on the standard board', () => {
  let gameMs = 60_000;
  for (let move = 0; move < 113; move++) gameMs -= timeFor({ gameMs }) + 10;
  expect(gameMs).toBeGreaterThan(0);
});
