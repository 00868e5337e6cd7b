import { ThreadQueue } from '../../src/players/thread-queue';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('jobs get the thread in the order they came', async () => {
  const queue = new ThreadQueue(1);
  const order = [];
  const run = async (name) => {
    const release = await queue.acquire(() => {});
    order.push(name);
    release();
  };
  await Promise.all(['a', 'b', 'c'].map(run));
  expect([order, queue.load]).toEqual([['a', 'b', 'c'], 0]);
});

test('a job that has waited too long makes the running one finish early, and goes first', async () => {
  const queue = new ThreadQueue(1);
  const finishEarly = jest.fn();
  const started = [];
  const release = await queue.acquire(finishEarly);
  queue.acquire(() => {}).then(() => started.push('patient'));
  const urgent = queue.acquire(() => {}, undefined, 50).then(() => started.push('urgent'));

  jest.advanceTimersByTime(49);
  expect(finishEarly).not.toHaveBeenCalled();
  jest.advanceTimersByTime(1);
  expect(finishEarly).toHaveBeenCalledTimes(1);

  release();
  await urgent;
  expect(started).toEqual(['urgent']);
});

test('a withdrawn job frees its place and makes no other finish early', async () => {
  const queue = new ThreadQueue(1);
  const finishEarly = jest.fn();
  await queue.acquire(finishEarly);
  const caller = new AbortController();
  const waiting = queue.acquire(() => {}, caller.signal, 50);
  caller.abort();
  jest.advanceTimersByTime(50);
  expect([await waiting, queue.load, finishEarly.mock.calls.length]).toEqual([null, 1, 0]);
});
