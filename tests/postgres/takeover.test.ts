/** Work that is due while the server that last touched the game is gone. */
import { Ledger } from '../../src/service/games/ledger';
import { SHARED_GRACE_MS } from '../../src/service/jobs/timeouts';
import { SWEEP_INTERVAL_MS } from '../../src/service/jobs/sweeper';
import { bearer } from '../support/client';
import { eventually } from '../support/eventually';
import { untilCalled } from '../support/held-writes';
import { inlineSearches } from '../support/searches';
import { ADMIN_TOKEN, startServers } from './cluster';

const LEASE_MS = 1000 + 3000;
const COMPUTER = { computer: { level: 1, timeMs: 1000 } };

let first, others;

beforeEach(async () => {
  [first, ...others] = await startServers(3);
});

/** Moves the other servers' time together, and waits for the sweeps that this starts. */
async function sweepAfter(ms) {
  const untilAtRest = () =>
    eventually(() =>
      others.forEach(({ time }) => expect(time.delays()).toContain(SWEEP_INTERVAL_MS)),
    );
  await untilAtRest();
  for (const { time } of others) time.advance(ms);
  await untilAtRest();
}

const typesIn = async (id) => (await others[0].history(id)).map(({ type }) => type);

async function searchesRunning() {
  const texts = await Promise.all(
    others.map((server) => server.get('/metrics', bearer(ADMIN_TOKEN))),
  );
  return texts.reduce(
    (sum, { text }) => sum + Number(/^gomoku_live_searches (\d+)/m.exec(text)[1]),
    0,
  );
}

async function thinking() {
  const searches = inlineSearches({ isHeld: true });
  const { id } = await first.create({ player2: COMPUTER });
  await first.post(`/games/${id}/moves?wait=false`, { move: 'h8' });
  return { id, searches, job: await searches.next() };
}

test('a flag falls once, dated at its deadline, with no request', async () => {
  const { id, clock } = await first.play(
    (await first.create({ clock: { initialMs: 60_000 } })).id,
    'h8',
  );
  await first.stop();
  await sweepAfter(60_000 + SHARED_GRACE_MS);
  await eventually(async () =>
    expect((await others[1].read('/games')).games).toMatchObject([
      { result: { reason: 'timeout' }, updatedAt: clock.deadline },
    ]),
  );
  await sweepAfter(SWEEP_INTERVAL_MS);
  expect(await typesIn(id)).toEqual(['move', 'timeout']);
});

test('a move that reached one server in time beats the clocks of the others', async () => {
  const { id } = await first.play((await first.create({ clock: { perMoveMs: 2000 } })).id, 'h8');
  first.time.advance(1999);
  await sweepAfter(2000 + SHARED_GRACE_MS - 1);
  expect((await others[0].game(id)).status).toBe('playing');
  expect(await first.play(id, 'h9')).toMatchObject({ status: 'playing', version: 2 });
});

test("a computer's turn is left alone during its lease, and then taken by one server", async () => {
  const { id, searches } = await thinking();
  await first.stop();
  await sweepAfter(LEASE_MS - 1);
  expect(await searchesRunning()).toBe(0);
  await sweepAfter(SWEEP_INTERVAL_MS);
  const job = await searches.next();
  await sweepAfter(SWEEP_INTERVAL_MS);
  expect(await searchesRunning()).toBe(1);
  job.finish();
  await others[1].read(`/games/${id}?after=1`);
  expect(await typesIn(id)).toEqual(['move', 'move']);
});

test('a server that was only slow does not play the turn a second time', async () => {
  const { id, searches, job: slow } = await thinking();
  await sweepAfter(LEASE_MS);
  (await searches.next()).finish();
  const game = await others[0].read(`/games/${id}?after=1`);
  const change = jest.spyOn(Ledger.prototype, 'inOrder');
  slow.finish();
  await untilCalled(change);
  await change.mock.results[0].value;
  expect([await first.game(id), await others[1].game(id)]).toEqual([game, game]);
});
