import { QUEUE_LIMITS, THREADS_PER_LANE } from '../../../src/players/pool';
import { LONGEST_WAIT_MS } from '../../../src/service/games/queries';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { mockEngine, PLODS } from '../../support/mock-engine';
import { inlineSearches } from '../../support/searches';
import { TIMEOUT_GRACE_MS, startTestServer, useServer } from '../../support/server';

const WEAK = { computer: { level: 1 } };
const server = useServer();

const pointsOf = (game) => game.moves.map(({ point }) => point);
const after = (id, version, client = server) => client.read(`/games/${id}?after=${version}`);

/** A game in which the computer has been asked for its answer to h8. */
async function thinking(settings = {}, client = server) {
  const searches = inlineSearches({ isHeld: true });
  const { id } = await client.create({ player2: WEAK, ...settings });
  const { body: game } = await client.post(`/games/${id}/moves?wait=false`, { move: 'h8' });
  return { id, game, searches, job: await searches.next() };
}

test('a move is answered from a worker thread, at level 4 by default', async () => {
  const { id, players } = await server.create({ player2: { computer: {} } });
  expect(players.player2.computer).toMatchObject({ level: 4, timeMs: expect.any(Number) });
  expect(await server.play(id, 'h8')).toMatchObject({ version: 2, turn: { player: 'player1' } });
});

describe('the computer', () => {
  beforeEach(() => void inlineSearches());

  test('opens as Black before the game is given', async () => {
    expect(pointsOf(await server.create({ player1: WEAK }))).toEqual(['h8']);
  });

  test('wins from given moves', async () => {
    const moves = 'a1 a2 b1 b2 c1 c2 d1 d2'.split(' ');
    const { result } = await server.create({ player1: WEAK, moves });
    expect(result).toMatchObject({ player: 'player1', reason: 'five' });
  });

  test('plays itself to the end, and the creator does not wait', async () => {
    const { id, version } = await server.create({ size: 5, player1: WEAK, player2: WEAK });
    expect(version).toBe(0);
    const messages = await (await server.stream(`/games/${id}/events`)).rest();
    expect(messages.at(-1).game.result.reason).toMatch(/five|board_full/);
  });

  test('takes several steps of an opening within one request', async () => {
    const game = await server.create({ opening: 'swap2', player1: WEAK });
    expect(game).toMatchObject({ version: 3, turn: { actions: ['choose_color', 'place_two'] } });
    const swapped = await server.act(game.id, { type: 'choose_color', color: 'black' });
    expect(swapped).toMatchObject({ version: 5, turn: { player: 'player2', color: 'black' } });
  });

  test('waits for a vacant seat, and has moved when the join is answered', async () => {
    const { id, version } = await server.create({ player1: WEAK, player2: { vacant: true } });
    expect(version).toBe(0);
    expect(pointsOf((await server.post(`/games/${id}/join`)).body)).toEqual(['h8']);
  });

  test('has no token in a token game', async () => {
    const { id, tokens } = await server.create({ access: 'tokens', player2: WEAK });
    expect(Object.keys(tokens)).toEqual(['player1']);
    expectProblem(await server.post(`/games/${id}/moves`, { move: 'h8' }), 401, 'token_required');
    expect((await server.play(id, 'h8', bearer(tokens.player1))).version).toBe(2);
  });

  test('lets nobody act for it', async () => {
    const { id } = await server.create({ player2: WEAK });
    const resign = { type: 'resign', player: 'white' };
    expectProblem(await server.post(`/games/${id}/actions`, resign), 403, 'not_permitted');
    expect((await server.act(id, { type: 'resign' })).result.player).toBe('player2');
  });

  test('declines an early draw, and accepts a late one that it is losing', async () => {
    const early = await server.create({ player2: WEAK });
    expect(await server.act(early.id, { type: 'offer_draw' })).toMatchObject({
      version: 2,
      pending: { draw: null },
      result: null,
    });
    const moves = 'b3 a1 c3 e1 d3 a5 e3 e5 c6 f6 a6 f1'.split(' ');
    const late = await server.create({ size: 6, player2: WEAK, moves });
    expect((await server.act(late.id, { type: 'offer_draw' })).result.reason).toBe('agreement');
  });

  test('grants a takeback of a move and its answer, in a token game too', async () => {
    const { id, tokens } = await server.create({
      access: 'tokens',
      takebacks: true,
      player2: WEAK,
    });
    await server.play(id, 'h8', bearer(tokens.player1));
    const game = await server.act(id, { type: 'undo' }, bearer(tokens.player1));
    expect(game).toMatchObject({ moves: [], turn: { player: 'player1' } });
  });

  test.each([
    ['level', { level: 9 }],
    ['timeMs', { timeMs: 0 }],
    ['engine', { engine: 'rapfi' }],
  ])('is refused with a bad %s', async (field, computer) => {
    expectProblem(await server.post('/games', { player2: { computer } }), 400, 'invalid_request', {
      errors: [{ path: `player2.computer.${field}` }],
    });
  });

  test('takes new games until the published number of turns wait, though people can still play', async () => {
    const busy = await startTestServer();
    const searches = inlineSearches({ isHeld: true });
    const limit = (await busy.read('/rules')).limits.queuedComputerTurns;
    const create = () =>
      fetch(`${busy.url}/games?wait=false`, {
        method: 'POST',
        body: JSON.stringify({ player1: WEAK }),
      }).then((response) => response.json());
    const games = [];
    while (games.length < limit)
      games.push(...(await Promise.all(Array.from({ length: 50 }, create))));
    for (let thread = 0; thread < THREADS_PER_LANE; thread++) games.push(await create());
    expect([limit, games.filter(({ id }) => !id)]).toEqual([QUEUE_LIMITS.live, []]);
    expect(await create()).toMatchObject({ code: 'unavailable', kind: 'overloaded', limit });
    await busy.create();
    searches.isHeld = false;
  });

  test.each([null, { initialMs: 60_000 }])(
    'gives games between computers threads of their own, with the clock %j',
    async (clock) => {
      const busy = await startTestServer();
      const searches = inlineSearches({ isHeld: true });
      for (let game = 0; game <= THREADS_PER_LANE + QUEUE_LIMITS.background; game++)
        await busy.create({ player1: WEAK, player2: WEAK, clock });
      await searches.next();
      searches.isHeld = false;
      expect((await busy.post('/analysis', { timeMs: 1 })).status).toBe(200);
      expect((await busy.create({ player1: WEAK })).moves).toHaveLength(1);
    },
  );
});

describe('while the computer thinks', () => {
  test('wait=false has answered, and it is not the turn of the person', async () => {
    const { id, game, job } = await thinking();
    expect(game).toMatchObject({ version: 1, turn: { player: 'player2' } });
    expectProblem(await server.post(`/games/${id}/moves`, { move: 'a1' }), 409, 'not_your_turn');
    job.finish();
    expect((await after(id, 1)).moves).toHaveLength(2);
  });

  test('a waiting request gives 201 after the longest wait', async () => {
    const searches = inlineSearches({ isHeld: true });
    const creating = server.create({ player1: WEAK });
    const job = await searches.next();
    await server.time.untilTimers(LONGEST_WAIT_MS);
    server.time.advance(LONGEST_WAIT_MS);
    const { id, version } = await creating;
    expect(version).toBe(0);
    job.finish();
    await after(id, 0);
  });

  test('a takeback cancels the search, and its move is never played', async () => {
    const { id, job, searches } = await thinking({ takebacks: true });
    expect((await server.act(id, { type: 'undo' })).moves).toEqual([]);
    expect(job.isCancelled()).toBe(true);
    await server.post(`/games/${id}/moves?wait=false`, { move: 'a1' });
    job.finish();
    const again = await searches.next();
    expect([pointsOf(again.input.game), (await server.game(id)).version]).toEqual([['a1'], 3]);
    again.finish();
    expect((await after(id, 3)).moves).toHaveLength(2);
  });

  test('a draw offer is answered, and then the move is played', async () => {
    const { id, job, searches } = await thinking();
    await server.post(`/games/${id}/actions?wait=false`, { type: 'offer_draw' });
    searches.isHeld = false;
    job.finish();
    await after(id, 3);
    const types = (await server.history(id)).map(({ type }) => type);
    expect(types).toEqual(['move', 'offer_draw', 'decline_draw', 'move']);
  });

  test('its clock runs, and shortens its search', async () => {
    const player2 = { computer: { level: 1, timeMs: 30_000 } };
    const { id, job } = await thinking({ player2, clock: { initialMs: 10_000, incrementMs: 50 } });
    expect(job.input.timeMs).toBeLessThan(2000);
    server.time.advance(300);
    job.finish();
    const { clock } = await after(id, 1);
    expect(clock).toMatchObject({ remainingMs: { player2: 9750 }, running: 'player1' });
  });

  test('its flag can fall', async () => {
    const player2 = { computer: { level: 1, timeMs: 30_000 } };
    const { id, job } = await thinking({ player2, clock: { perMoveMs: 500 } });
    expect(job.input.timeMs).toBeLessThan(500);
    server.time.advance(500 + TIMEOUT_GRACE_MS);
    job.finish();
    expect((await after(id, 1)).result).toMatchObject({ player: 'player1', reason: 'timeout' });
  });

  test('crashed threads lose no game, however many', async () => {
    const { id, job, searches } = await thinking();
    job.crash();
    (await searches.next()).crash();
    (await searches.next()).crash();
    await eventually(() => expect(server.logLines.join()).toContain('could not play its turn'));
    searches.isHeld = false;
    await server.passTime(5000);
    expect(await after(id, 1)).toMatchObject({ version: 2, result: null });
  });

  test('a restart hands the turn to the next server, with no request', async () => {
    const own = await startTestServer();
    const { id, job, searches } = await thinking({}, own);
    await own.restart();
    expect(job.isCancelled()).toBe(true);
    await own.passTime(5000);
    (await searches.next()).finish();
    expect((await after(id, 1, own)).moves).toHaveLength(2);
  });
});

describe('an outside engine', () => {
  const mocks = {
    plods: mockEngine(PLODS),
    dies: mockEngine('process.exit(1)'),
    'takes-a-stone': mockEngine("say('7,7')"),
    'leaves-the-board': mockEngine("say('15,3')"),
  };
  const ENGINES = Object.entries(mocks)
    .map(([name, { path }]) => `${name}=${path}`)
    .join();
  const hosting = useServer({ ENGINES });
  const against = (engine, settings = {}) => ({ player2: { computer: { engine } }, ...settings });
  beforeEach(() => void inlineSearches());

  test('is listed by its name alone', async () => {
    expect((await hosting.read('/rules')).engines).toEqual(Object.keys(mocks));
  });

  test('plays a game with a draw offer in it, and is then ended', async () => {
    const { id } = await hosting.create(against('plods'));
    expect((await hosting.act(id, { type: 'offer_draw' })).pending.draw).toBeNull();
    expect((await hosting.play(id, 'h8 a1 o1 h2 o8')).result).toMatchObject({
      player: 'player2',
      line: ['a15', 'b15', 'c15', 'd15', 'e15'],
    });
    await eventually(() => expect(mocks.plods.orders().at(-1)).toBe('END'));
  });

  test.each(['dies', 'takes-a-stone', 'leaves-the-board'])('that %s loses', async (engine) => {
    const { id } = await hosting.create(against(engine));
    const game = await hosting.play(id, 'h8');
    expect(game.result).toMatchObject({ winner: 'black', reason: 'engine_failure' });
    expect(pointsOf(game)).toEqual(['h8']);
  });

  test('that has left the list does not spoil the repeat of a create', async () => {
    const changing = await startTestServer({ ENGINES });
    const create = () =>
      changing.post('/games', against('plods'), { 'Idempotency-Key': 'k'.repeat(32) });
    const first = await create();
    await changing.restart({ ENGINES: '' });
    const repeat = await create();
    expect([repeat.status, repeat.body.id]).toEqual([201, first.body.id]);
  });

  test('is refused by its path, and for an opening protocol', async () => {
    for (const body of [against(mocks.plods.path), against('plods', { opening: 'swap2' })])
      expectProblem(await hosting.post('/games', body), 400, 'invalid_request');
  });
});
