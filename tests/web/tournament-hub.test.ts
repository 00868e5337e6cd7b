/** How tabs share the streams of tournaments, with a `fetch` that never answers. */
import { Hub } from '../../src/web/live/hub';

let hub;
let tries;

const openStreams = () => tries.filter(({ signal }) => !signal.aborted).map(({ id }) => id);

function openTab(...tournaments) {
  const news = [];
  const tab = ({ id, event }) => news.push(`${id} ${event.type}`);
  const want = (tournaments, reconnect = false, withResults = []) =>
    hub.subscribe(tab, { api: '', ids: [], tournaments, withResults, reconnect });
  want(tournaments);
  return { news, want };
}

beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['nextTick', 'queueMicrotask'] });
  [hub, tries] = [new Hub(), []];
  jest
    .spyOn(globalThis, 'fetch')
    .mockImplementation(
      (url, { signal }) =>
        new Promise((answer) => tries.push({ id: String(url).split('/')[2], url, answer, signal })),
    );
});

afterEach(() => jest.useRealTimers());

test('tabs share one stream, which ends when the last of them leaves', () => {
  const [first, second] = [openTab('a'), openTab('a')];
  first.want([]);
  expect(openStreams()).toEqual(['a']);
  second.want([]);
  expect(openStreams()).toEqual([]);
});

test('the stream has every result only while a tab wants that', () => {
  const isSparse = () =>
    tries.filter(({ signal }) => !signal.aborted).map(({ url }) => url.includes('only=pairings'));
  const [player, spectator] = [openTab('a'), openTab('a')];
  expect(isSparse()).toEqual([true]);
  spectator.want(['a'], false, ['a']);
  player.want(['a'], true);
  expect(isSparse()).toEqual([false]);
  spectator.want([]);
  expect([isSparse(), player.news]).toEqual([[true], []]);
});

test('of three tournaments, the two that were last in front are followed', () => {
  const [first, second] = [openTab('a'), openTab('b'), openTab('c')];
  expect([openStreams(), first.news]).toEqual([['b', 'c'], ['a disconnected']]);
  first.want(['a'], true);
  expect([openStreams(), second.news]).toEqual([['c', 'a'], ['b disconnected']]);
});

test('a tournament that was deleted between two connections is not asked for again', async () => {
  const { news } = openTab('a');
  tries[0].answer(Response.json({ code: 'tournament_not_found' }, { status: 404 }));
  await jest.advanceTimersByTimeAsync(60_000);
  expect([news, tries.length]).toEqual([['a deleted'], 1]);
});
