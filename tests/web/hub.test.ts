/** How the page reconnects, with fake timers and a `fetch` whose answers the test gives. */
import { Hub } from '../../src/web/live/hub';

let tries;
let news;

function startFollowing() {
  new Hub().subscribe(({ type }) => news.push(type), { api: '', ids: ['game'], reconnect: true });
}

const openTries = () => tries.filter(({ signal }) => !signal.aborted);

/** A stream that sends one ping and stays open. */
const pingingStream = () =>
  new Response(
    new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from('event: ping\ndata: {"serverTime":1}\n\n')),
    }),
  );

beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
  [tries, news] = [[], []];
  jest.spyOn(globalThis, 'fetch').mockImplementation(
    (_, { signal }) =>
      new Promise((answer, fail) => {
        tries.push({ answer, fail, signal });
        signal.addEventListener('abort', fail);
      }),
  );
});

afterEach(() => {
  jest.restoreAllMocks();
  jest.useRealTimers();
});

test('on a silent network a try starts every 2 seconds, and at most four are open', async () => {
  startFollowing();
  await jest.advanceTimersByTimeAsync(20_000);
  expect([tries.length, openTries().length, news]).toEqual([11, 4, ['disconnected']]);
});

test('on a slow network the first try still counts, and the later ones are ended', async () => {
  startFollowing();
  await jest.advanceTimersByTimeAsync(7000);
  tries[0].answer(pingingStream());
  await jest.advanceTimersByTimeAsync(3000);
  expect(openTries()).toEqual([tries[0]]);
  expect(news).toEqual(['disconnected', 'ping']);
});

test('a busy server is left alone for as long as it asks', async () => {
  startFollowing();
  tries[0].answer(new Response('', { status: 429, headers: { 'Retry-After': '30' } }));
  await jest.advanceTimersByTimeAsync(30_000);
  expect(tries).toHaveLength(1);
  await jest.advanceTimersByTimeAsync(500);
  expect(tries).toHaveLength(2);
});

test('a server that stays away is asked every 2 to 4 seconds', async () => {
  fetch.mockRejectedValue(new TypeError('Failed to fetch'));
  startFollowing();
  await jest.advanceTimersByTimeAsync(10_000);
  fetch.mockClear();
  await jest.advanceTimersByTimeAsync(60_000);
  expect(fetch.mock.calls.length).toBeGreaterThanOrEqual(15);
  expect(fetch.mock.calls.length).toBeLessThanOrEqual(30);
});

describe("an account's stream", () => {
  function signedInTab(hub, token = 'gmk_1') {
    const heard = [];
    const tab = ({ event }) => heard.push(event);
    hub.subscribe(tab, { api: '', ids: [], token, reconnect: false });
    return { heard, leave: () => hub.subscribe(tab, { api: '', ids: [], reconnect: false }) };
  }

  test('is one for all tabs, and ends with the last of them', async () => {
    const hub = new Hub();
    const tabs = [signedInTab(hub), signedInTab(hub)];
    const stranger = signedInTab(hub, 'gmk_2');
    tabs.push(signedInTab(hub));
    expect(openTries()).toHaveLength(1);
    openTries()[0].answer(pingingStream());
    await jest.advanceTimersByTimeAsync(1000);
    expect([...tabs, stranger].map(({ heard }) => heard.length)).toEqual([1, 1, 1, 0]);
    for (const tab of tabs) {
      expect(openTries()).toHaveLength(1);
      tab.leave();
    }
    stranger.leave();
    expect(openTries()).toEqual([]);
  });

  test('is tried every 2 seconds on a silent network', async () => {
    const { heard } = signedInTab(new Hub());
    await jest.advanceTimersByTimeAsync(20_000);
    expect([tries.length, openTries().length, heard]).toEqual([11, 4, [{ type: 'disconnected' }]]);
  });

  test('leaves the connections to the stream of games, and follows as soon as that is open', async () => {
    new Hub().subscribe(() => {}, { api: '', ids: ['game'], token: 'gmk_1', reconnect: false });
    const ofAccount = () => fetch.mock.calls.filter(([url]) => url.includes('/account/')).length;
    await jest.advanceTimersByTimeAsync(20_000);
    expect([ofAccount(), openTries().length]).toEqual([1, 5]);
    tries.at(-1).answer(pingingStream());
    await jest.advanceTimersByTimeAsync(2000);
    expect(ofAccount()).toBe(2);
  });

  test('is not asked for again once its token is refused', async () => {
    const { heard } = signedInTab(new Hub());
    tries[0].answer(Response.json({ code: 'invalid_token' }, { status: 401 }));
    await jest.advanceTimersByTimeAsync(60_000);
    expect([heard, tries.length]).toEqual([[{ type: 'revoked' }], 1]);
  });
});
