import {
  ADMIN,
  CLOCK,
  idsOf,
  newUser,
  newUsers,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';
import { iso } from '../../support/manual-time';
import { startTestServer } from '../../support/server';
import { newTournament } from '../../support/tournaments';

const server = useStaffedServer();

test('a name is all that a tournament needs', async () => {
  const { status, headers, body } = await server.post('/tournaments', { name: ' Club  night ' });
  const { token, ...tournament } = body;
  expect([status, headers.location]).toEqual([201, `/tournaments/${body.id}`]);
  expect(tournament).toEqual({
    id: expect.any(String),
    name: 'Club night',
    system: 'swiss',
    rounds: 5,
    cycles: null,
    venue: 'online',
    game: {
      rules: 'freestyle',
      size: 15,
      opening: 'free',
      onForbidden: 'reject',
      clock: null,
      rated: false,
    },
    entry: 'arbiter',
    tieBreaks: ['buchholz', 'median_buchholz', 'direct', 'wins'],
    nextRoundAfterMs: null,
    visibility: 'public',
    owner: null,
    status: 'open',
    round: 0,
    version: 0,
    nextRoundAt: null,
    entrants: [],
    createdAt: iso(server.time.now()),
  });
  expect(await server.read(headers.location)).toEqual(tournament);
  expect(server.logLines.join()).not.toContain(token);
});

test('a round robin has defaults of its own, and a clock limits the first move', async () => {
  const tournament = await newTournament(server, 0, {
    system: 'round_robin',
    game: { clock: CLOCK },
  });
  expect(await tournament.read()).toMatchObject({
    rounds: null,
    cycles: 1,
    tieBreaks: ['sonneborn_berger', 'direct', 'wins'],
    game: { clock: { firstMoveMs: 600_000 } },
  });
});

test.each([
  [{ name: ' \t' }, 'name'],
  [{ name: 'a\0' }, 'name'],
  [{ rounds: 0 }, 'rounds'],
  [{ rounds: 31 }, 'rounds'],
  [{ system: 'round_robin', rounds: 3 }, 'rounds'],
  [{ cycles: 2 }, 'cycles'],
  [{ tieBreaks: ['wins', 'wins'] }, 'tieBreaks'],
  [{ game: { takebacks: true } }, 'game.takebacks'],
  [{ game: { rules: 'renju', size: 19 } }, 'game.size'],
  [{ game: { opening: 'rif' } }, 'game.opening'],
  [{ game: { rated: true } }, 'game.rated'],
  [{ game: { rated: true, clock: CLOCK }, venue: 'board' }, 'game.rated'],
])('%j is refused for its %s', async (settings, path) => {
  const reply = await server.post('/tournaments', { name: 'Bad', ...settings }, ADMIN);
  expectProblem(reply, 400, 'invalid_request', { errors: [{ path }] });
});

test('only the admin creates a rated tournament', async () => {
  const rated = { name: 'Cup', game: { rated: true, clock: CLOCK } };
  expectProblem(await server.post('/tournaments', rated), 401, 'token_required');
  const { as } = await newUser(server);
  expectProblem(await server.post('/tournaments', rated, as), 403, 'not_permitted');
  expect((await server.post('/tournaments', rated, ADMIN)).status).toBe(201);
});

test.each([
  [{ ADMIN_TOKEN: 'the-admin-token' }, 401, 'token_required', 'admin_token'],
  [{}, 403, 'not_permitted', 'no_admin_token'],
])(
  'the API key guards creating, and is not asked for where it would not do: %j',
  async (env, status, code, kind) => {
    const guarded = await startTestServer({ ...env, API_KEY: 'the-api-key' });
    const key = { 'X-API-Key': 'the-api-key' };
    const create = (rated, headers = {}) =>
      guarded.post('/tournaments', { name: 'Cup', game: { rated, clock: CLOCK } }, headers);
    expectProblem(await create(false), 401, 'token_required', { kind: 'api_key' });
    expectProblem(await create(false, { 'X-API-Key': 'a guess' }), 401, 'invalid_token');
    expectProblem(await create(true), status, code, { kind });
    expectProblem(await create(true, key), status, code, { kind });
    expect((await guarded.read('/tournaments')).tournaments).toEqual([]);
    expect((await create(false, key)).status).toBe(201);
  },
);

test('an account or the admin token stands in for the API key', async () => {
  const guarded = await startStaffedServer({ API_KEY: 'the-api-key' });
  const { as, name } = await newUser(guarded);
  const create = (headers) => guarded.post('/tournaments', { name: 'Cup' }, headers);
  expect(await create(as)).toMatchObject({ status: 201, body: { owner: name } });
  expect(await create(ADMIN)).toMatchObject({ status: 201, body: { owner: null } });
});

test('a repeated creation gives the same tournament and token', async () => {
  const key = { 'Idempotency-Key': 'k'.repeat(32) };
  const create = (name) => server.post('/tournaments', { name }, key);
  const replies = await Promise.all([create('Cup'), create('Cup')]);
  expect(replies[1].body).toEqual(replies[0].body);
  expect(replies.map(({ headers }) => headers['idempotent-replayed']).sort()).toEqual([
    'true',
    undefined,
  ]);
  expectProblem(await create('Other'), 422, 'idempotency_key_reused');
});

test("every change needs the arbiter's token, its account or the admin", async () => {
  const [owner, stranger] = await newUsers(server, 2);
  const tournament = await newTournament(server, 4, { venue: 'board' }, owner.as);
  const [own, other] = tournament.entrants;
  await tournament.pair();
  const before = await tournament.read();
  const otherArbiter = (await newTournament(server, 0)).as;
  for (const [method, route, body] of [
    ['PATCH', '', { name: 'Mine' }],
    ['DELETE', ''],
    ['POST', '/entrants', { name: 'Friend' }],
    ['PATCH', `/entrants/${own.id}`, { rating: 3000 }],
    ['POST', `/entrants/${own.id}/token`],
    ['DELETE', `/entrants/${other.id}`],
    ['POST', '/rounds', {}],
    ['DELETE', '/rounds/1'],
    ['PUT', '/rounds/1/boards/1', { winner: own.id }],
  ]) {
    const send = (headers) => tournament.send(method, route, body, headers);
    expectProblem(await send({}), 401, 'token_required');
    for (const unknown of [bearer('guess'), otherArbiter])
      expectProblem(await send(unknown), 401, 'invalid_token');
    for (const known of [own.as, stranger.as])
      expectProblem(await send(known), 403, 'not_permitted');
    expectProblem(await send({ ...tournament.as, 'If-Match': '"0"' }), 412, 'version_conflict');
  }
  expect(await tournament.read()).toEqual({ ...before, owner: owner.name });
  for (const arbiter of [tournament.as, owner.as, ADMIN])
    expect((await tournament.send('PATCH', '', { name: 'Renamed' }, arbiter)).status).toBe(200);
});

test('the rounds can be lowered to end a Swiss, and raised to go on', async () => {
  const tournament = await newTournament(server, 4, { venue: 'board' });
  const setRounds = (rounds) => tournament.send('PATCH', '', { rounds });
  for (const number of [1, 2]) await tournament.finish(await tournament.pair({ number }));
  expectProblem(await setRounds(1), 409, 'action_not_allowed', { kind: 'rounds_paired', count: 2 });
  expect((await setRounds(2)).body.status).toBe('finished');
  expect((await setRounds(3)).body.status).toBe('playing');
  const roundRobin = await newTournament(server, 0, { system: 'round_robin' });
  expectProblem(await roundRobin.send('PATCH', '', { rounds: 3 }), 400, 'invalid_request');
});

test('a read gives 304 until the tournament changes', async () => {
  const tournament = await newTournament(server, 2);
  await tournament.pair();
  for (const route of ['', '/standings', '/rounds/1']) {
    const { etag } = (await server.get(tournament.path + route)).headers;
    const reread = () => server.get(tournament.path + route, { 'If-None-Match': etag });
    expect((await reread()).status).toBe(304);
    await tournament.enter({ name: 'Late' });
    expect((await reread()).status).toBe(200);
  }
});

test('the list has the public ones by status, and with `mine` those of an account', async () => {
  const server = await startStaffedServer();
  const user = await newUser(server);
  const [open, playing] = [await newTournament(server, 0), await newTournament(server, 2)];
  const owned = await newTournament(server, 0, { visibility: 'unlisted' }, user.as);
  await playing.enter({ account: user.name });
  await playing.pair();
  const list = (query, headers) => server.read(`/tournaments?${query}`, headers);
  const first = await list('limit=1');
  const second = await list(`limit=1&cursor=${first.nextCursor}`);
  expect([...idsOf(first.tournaments), ...idsOf(second.tournaments)]).toEqual([
    playing.id,
    open.id,
  ]);
  expect(second.nextCursor).toBeNull();
  const { entrants, ...summary } = await playing.read();
  expect((await list('status=playing')).tournaments).toEqual([summary]);
  expect(idsOf((await list('mine=true', user.as)).tournaments)).toEqual([owned.id, playing.id]);
  expectProblem(await server.get('/tournaments?mine=true'), 401, 'token_required');
  expectProblem(await server.get('/tournaments?cursor=x'), 400, 'invalid_request');
});

test('it is deleted once no game is running, and its finished games stay', async () => {
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  expectProblem(await tournament.send('DELETE', ''), 409, 'action_not_allowed', { count: 1 });
  const game = await tournament.resign(board, 'player1');
  expect((await tournament.send('DELETE', '')).status).toBe(204);
  for (const path of [tournament.path, '/tournaments/%00', '/tournaments/nope/standings'])
    expectProblem(await server.get(path), 404, 'tournament_not_found');
  expect(await server.game(game.id)).toEqual(game);
});

test('everything is as it was after a restart', async () => {
  const server = await startTestServer();
  const tournament = await newTournament(server, 5);
  await tournament.finish(await tournament.pair(), '1/2-1/2');
  await tournament.send('DELETE', `/entrants/${tournament.entrants[0].id}`);
  const [board] = (await tournament.pair()).boards;
  const seen = () =>
    Promise.all(
      ['', '/standings', '/rounds/1', '/rounds/2'].map((route) => tournament.read(route)),
    );
  const before = await seen();
  await server.restart();
  expect(await seen()).toEqual(before);
  await tournament.resign(board, 'player2');
  expect(await tournament.results(2)).toEqual(['1-0', null]);
});
