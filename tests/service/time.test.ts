import { SystemTime } from '../../src/service/time';

let time;

/** The wall clock moves while no timer gets to run. */
const stall = (ms) => jest.setSystemTime(Date.now() + ms);

beforeEach(() => {
  jest.useFakeTimers({ now: 0 });
  time = new SystemTime();
  jest.advanceTimersByTime(1000);
});

afterEach(() => jest.useRealTimers());

test('on a server that keeps up, a request arrives now', () => {
  jest.advanceTimersByTime(49);
  expect([time.now(), time.arrival()]).toEqual([1049, 1049]);
});

test('whatever is read just after a stall is dated to its start', () => {
  stall(5000);
  expect([time.now(), time.arrival(), time.arrival()]).toEqual([6000, 1000, 1000]);
});

test.each([
  [300, 300],
  [5000, 1000],
])('a stall of %i ms is excused for %i ms more, while its backlog is read', (ms, backlogMs) => {
  stall(ms);
  time.arrival();
  jest.advanceTimersByTime(backlogMs - 1);
  expect(time.arrival()).toBe(1000);
  jest.advanceTimersByTime(1);
  expect(time.arrival()).toBe(time.now());
});

test('a request is still dated to the stall when the tick runs before it is read', () => {
  stall(5000);
  jest.advanceTimersToNextTimer();
  expect(time.arrival()).toBe(1000);
});

test('stalls with no reading between them count as one', () => {
  const arrivals = [1, 2, 3].map(() => {
    stall(12_000);
    return time.arrival();
  });
  expect(arrivals).toEqual([1000, 1000, 1000]);
});

test('a server that stalls again and again excuses only the last few stalls', () => {
  for (let count = 0; count < 100; count++) {
    stall(150);
    jest.advanceTimersToNextTimer();
    expect(time.now() - time.arrival()).toBeLessThanOrEqual(2 * 200);
  }
});

test('a clock that steps back dates no request in the future', () => {
  stall(5000);
  time.arrival();
  jest.setSystemTime(500);
  expect(time.arrival()).toBe(500);
});

test('timers ring once when due, at once if overdue, and never if cancelled', () => {
  const rung = [];
  time.after(30, () => rung.push(['due', time.now()]));
  time.after(-5, () => rung.push(['overdue', time.now()]));
  time.after(10, () => rung.push(['cancelled']))();
  jest.advanceTimersByTime(1000);
  expect(rung).toEqual([
    ['overdue', 1000],
    ['due', 1030],
  ]);
});
