import { ThreadQueue } from '../../src/players/thread-queue';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('jobs get the thread in the order they came', async () => {
  const queue = new ThreadQueue(1);
  const order = [];
  const run = async (name) => {
    const leave = await queue.enter(() => {});
    order.push(name);
    leave();
  };
  await Promise.all(['a', 'b', 'c'].map(run));
  expect([order, queue.load]).toEqual([['a', 'b', 'c'], 0]);
});

test('a job out of patience hurries the running one, and goes first', async () => {
  const queue = new ThreadQueue(1);
  const hurry = jest.fn();
  const started = [];
  const leave = await queue.enter(hurry);
  queue.enter(() => {}).then(() => started.push('patient'));
  const urgent = queue.enter(() => {}, undefined, 50).then(() => started.push('urgent'));

  jest.advanceTimersByTime(49);
  expect(hurry).not.toHaveBeenCalled();
  jest.advanceTimersByTime(1);
  expect(hurry).toHaveBeenCalledTimes(1);

  leave();
  await urgent;
  expect(started).toEqual(['urgent']);
});

test('a withdrawn job frees its place and hurries nobody', async () => {
  const queue = new ThreadQueue(1);
  const hurry = jest.fn();
  await queue.enter(hurry);
  const caller = new AbortController();
  const waiting = queue.enter(() => {}, caller.signal, 50);
  caller.abort();
  jest.advanceTimersByTime(50);
  expect([await waiting, queue.load, hurry.mock.calls.length]).toEqual([null, 1, 0]);
});
