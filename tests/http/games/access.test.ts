import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../../src/service/secrets';
import { bearer, expectProblem } from '../../support/client';
import { freshSqliteFile } from '../../support/database';
import { startTestServer, useServer } from '../../support/server';

const ADMIN_TOKEN = 'the-admin-token';
const API_KEY = 'the-api-key';

describe('seats', () => {
  const server = useServer();

  test('tokens are shown at creation alone, and reading needs none', async () => {
    const { headers, body } = await server.post('/games', { access: 'tokens' });
    const { tokens, ...game } = body;
    const token = expect.stringMatching(/^[\w-]{43}$/);
    expect(tokens).toEqual({ player1: token, player2: token });
    expect(tokens.player1).not.toBe(tokens.player2);
    expect(headers['cache-control']).toBe('no-store');
    expect(await server.game(game.id)).toEqual(game);
  });

  test('the text form shows working tokens too', async () => {
    const reply = await server.post('/games', { access: 'tokens' }, { Accept: 'text/plain' });
    const [, token] = /Token of player2: (\S+)/.exec(reply.text);
    const seat = await server.read(`${reply.headers.location}/seat`, bearer(token));
    expect(seat).toEqual({ seat: 'player2', color: 'white' });
  });

  test('a token game is played by the holder of the seat, and by nobody else', async () => {
    const { id, tokens } = await server.create({ access: 'tokens' });
    const stranger = (await server.create({ access: 'tokens' })).tokens.player1;
    const move = (headers, more = {}) =>
      server.post(`/games/${id}/moves`, { move: 'h8', ...more }, headers);

    const bare = await move({}, { expectedVersion: 5 });
    expectProblem(bare, 401, 'token_required');
    expect(bare.headers['www-authenticate']).toBe('Bearer');
    expectProblem(await move({ Authorization: tokens.player1 }), 401, 'token_required');
    expectProblem(await move(bearer(stranger)), 401, 'invalid_token');
    expectProblem(await move(bearer(digest(tokens.player1))), 401, 'invalid_token');
    expectProblem(await move(bearer(tokens.player2)), 409, 'not_your_turn');
    for (const player of ['player1', 'black'])
      expectProblem(await move(bearer(tokens.player2), { player }), 403, 'not_permitted');
    expectProblem(await server.get(`/games/${id}/seat`), 401, 'token_required');
    expectProblem(await server.get(`/games/${id}/seat`, bearer(stranger)), 401, 'invalid_token');

    const played = await move({ Authorization: `bearer ${tokens.player1}` }, { player: 'black' });
    expect(played.body.version).toBe(1);
    const { result } = await server.act(id, { type: 'resign' }, bearer(tokens.player1));
    expect(result.player).toBe('player2');
  });

  test('a token keeps its seat through a swap', async () => {
    const { id, tokens } = await server.create({ access: 'tokens', opening: 'swap2' });
    await server.play(id, 'h8 h9 h10', bearer(tokens.player1));
    await server.act(id, { type: 'choose_color', color: 'black' }, bearer(tokens.player2));
    const seat = await server.read(`/games/${id}/seat`, bearer(tokens.player1));
    expect(seat).toEqual({ seat: 'player1', color: 'white' });
  });

  test.each([
    ['player1', 'player2'],
    ['player2', 'player1'],
  ])('a guest takes the vacant seat %s, and keeps it after a restart', async (vacant, host) => {
    const { id, tokens, ...game } = await server.create({ [vacant]: { vacant: true } });
    expect(game).toMatchObject({ status: 'waiting', access: 'tokens', turn: null });
    expect(Object.keys(tokens)).toEqual([host]);
    const early = await server.post(`/games/${id}/moves`, { move: 'h8' }, bearer(tokens[host]));
    expectProblem(early, 409, 'action_not_allowed');

    const { status, body } = await server.post(`/games/${id}/join`, { name: 'Ren' });
    expect(status).toBe(201);
    expect(body).toMatchObject({ seat: vacant, status: 'playing', version: 1 });
    await server.restart();
    const both = { ...tokens, [vacant]: body.token };
    await server.play(id, 'h8', bearer(both.player1));
    await server.play(id, 'h9', bearer(both.player2));
    expect((await server.history(id))[0]).toMatchObject({
      type: 'join',
      name: 'Ren',
      player: vacant,
    });
  });

  test('of five guests at once, each vacant seat takes one', async () => {
    const { id } = await server.create({ player1: { vacant: true }, player2: { vacant: true } });
    const replies = await Promise.all([1, 2, 3, 4, 5].map(() => server.post(`/games/${id}/join`)));
    expect(replies.map(({ body }) => body.seat ?? body.code).sort()).toEqual([
      ...Array(3).fill('action_not_allowed'),
      'player1',
      'player2',
    ]);
    for (const { body } of replies.filter(({ status }) => status === 201))
      expect((await server.read(`/games/${id}/seat`, bearer(body.token))).seat).toBe(body.seat);
  });

  test('without ADMIN_TOKEN nobody deletes', async () => {
    const { id } = await server.create();
    expectProblem(await server.delete(`/games/${id}`, bearer('undefined')), 403, 'not_permitted');
  });
});

describe('ADMIN_TOKEN', () => {
  const server = useServer({ ADMIN_TOKEN });
  const listedFor = async (token) =>
    (await server.read('/games', bearer(token))).games.map(({ id }) => id);

  test('alone deletes a game, for good', async () => {
    const { id, tokens } = await server.create({ access: 'tokens', moves: ['h8'] });
    const path = `/games/${id}`;
    expectProblem(await server.delete(path), 401, 'token_required');
    expectProblem(await server.delete(path, bearer(tokens.player1)), 401, 'invalid_token');
    expect((await server.delete(path, bearer(ADMIN_TOKEN))).status).toBe(204);
    expectProblem(await server.get(path), 404, 'game_not_found');
    expectProblem(await server.delete(path, bearer(ADMIN_TOKEN)), 404, 'game_not_found');
    expect(await listedFor(ADMIN_TOKEN)).not.toContain(id);
  });

  test('alone lists unlisted games', async () => {
    const { id } = await server.create({ visibility: 'unlisted' });
    expect(await listedFor('a guess')).not.toContain(id);
    expect(await listedFor(ADMIN_TOKEN)).toContain(id);
  });

  test('holds no seat', async () => {
    const { id } = await server.create({ access: 'tokens' });
    const reply = await server.post(`/games/${id}/moves`, { move: 'h8' }, bearer(ADMIN_TOKEN));
    expectProblem(reply, 401, 'invalid_token');
  });
});

test('API_KEY guards creating, and not joining, playing or reading', async () => {
  const server = await startTestServer({ API_KEY });
  expectProblem(await server.post('/games'), 401, 'token_required');
  expectProblem(await server.post('/games', {}, { 'X-API-Key': 'wrong' }), 401, 'invalid_token');
  const { id } = await server.create({ player1: { vacant: true } }, { 'X-API-Key': API_KEY });
  const { token } = (await server.post(`/games/${id}/join`)).body;
  await server.play(id, 'h8', bearer(token));
  expect((await server.read('/games')).games).toMatchObject([{ id, version: 2 }]);
});

test('REQUIRE_TOKENS gives every new game tokens', async () => {
  const server = await startTestServer({ REQUIRE_TOKENS: 'true' });
  for (const settings of [{}, { access: 'open' }]) {
    const { access, tokens } = await server.create(settings);
    expect([access, Object.keys(tokens)]).toEqual(['tokens', ['player1', 'player2']]);
  }
});

test('a server that faces others lists an open game only when asked to', async () => {
  const server = await startTestServer({ TRUST_PROXY: '1' });
  expect((await server.create()).visibility).toBe('unlisted');
  expect((await server.create({ visibility: 'public' })).visibility).toBe('public');
  expect((await server.create({ access: 'tokens' })).visibility).toBe('public');
});

test('no token or key is logged, stored or shown again', async () => {
  const file = freshSqliteFile();
  const server = await startTestServer({ ADMIN_TOKEN, API_KEY, DATABASE_URL: `file:${file}` });
  const keys = ['create', 'join', 'move'].map((use) => `the-key-to-${use}`.padEnd(32, '!'));
  const { id, tokens } = await server.create(
    { player1: { name: 'Findable' }, player2: { vacant: true } },
    { 'X-API-Key': API_KEY, 'Idempotency-Key': keys[0] },
  );
  const { token } = (await server.post(`/games/${id}/join`, {}, { 'Idempotency-Key': keys[1] }))
    .body;
  const shown = [
    await server.post(
      `/games/${id}/moves`,
      { move: 'h8' },
      { ...bearer(tokens.player1), 'Idempotency-Key': keys[2] },
    ),
    await server.post(`/games/${id}/moves`, { move: 'h8' }, bearer(token)),
    await server.get(`/games/${id}?token=${token}`),
    await server.get(`/games/${id}/history`, bearer(token)),
    await server.get('/games', bearer(ADMIN_TOKEN)),
  ].map(({ text }) => text);
  await server.stop();

  const folder = dirname(file);
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(stored.join()).toContain('Findable');
  expect(server.logLines.join()).toContain(`/games/${id.slice(0, 6)}…/moves`);
  expect(server.logLines.join()).not.toContain(id);
  const everything = [...shown, ...stored, ...server.logLines].join();
  const secrets = [ADMIN_TOKEN, API_KEY, tokens.player1, token, ...keys];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});
