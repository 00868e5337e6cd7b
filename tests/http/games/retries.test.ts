import { randomUUID } from 'node:crypto';
import { NewGames } from '../../../src/service/games/create';
import { Play } from '../../../src/service/games/play';
import { unavailable } from '../../../src/store/database/connection';
import { GameStore } from '../../../src/store/games/game-store';
import { bearer, expectProblem } from '../../support/client';
import { holdWrites, untilCalled } from '../../support/held-writes';
import { useServer } from '../../support/server';

const server = useServer();
const newKey = () => ({ 'Idempotency-Key': randomUUID() });
const move = (id, body, headers = {}) => server.post(`/games/${id}/moves`, body, headers);
const kindOf = ({ status, headers }) =>
  headers['idempotent-replayed'] === 'true' ? `${status} again` : `${status}`;

describe('a key on a move or action', () => {
  test('gives the game as it stands, even after its end and a restart', async () => {
    const { id } = await server.create();
    const key = newKey();
    const send = () => move(id, { move: 'pass', expectedVersion: 0 }, key);
    expect(kindOf(await send())).toBe('201');
    expect(kindOf(await send())).toBe('201 again');
    const finished = await server.play(id, 'pass');
    await server.restart();
    const repeat = await send();
    expect([kindOf(repeat), repeat.body]).toEqual(['201 again', finished]);
  });

  test('takes back one move, however often it is sent', async () => {
    const { id } = await server.create({ takebacks: true, moves: ['h8', 'h9', 'h10'] });
    const key = newKey();
    await server.act(id, { type: 'undo' }, key);
    expect((await server.act(id, { type: 'undo' }, key)).moveCount).toBe(2);
  });

  test('knows the same body in another layout, and refuses another body', async () => {
    const { id } = await server.create();
    const key = newKey();
    await move(id, '{"move":"h8","player":"black"}', key);
    expect(kindOf(await move(id, '{ "player": "black", "move": "h8" }', key))).toBe('201 again');
    expectProblem(await move(id, { move: 'h9' }, key), 422, 'idempotency_key_reused');
    const abort = await server.post(`/games/${id}/actions`, { type: 'abort' }, key);
    expectProblem(abort, 422, 'idempotency_key_reused');
  });

  test('is not used up by a refusal', async () => {
    const { id } = await server.create();
    const key = newKey();
    expectProblem(await move(id, { move: 'z1' }, key), 422, 'out_of_bounds');
    expect(kindOf(await move(id, { move: 'h8' }, key))).toBe('201');
  });

  test('belongs to one game and one token, and does not replace the token', async () => {
    const key = newKey();
    for (let count = 0; count < 2; count++) {
      const { id, tokens } = await server.create({ access: 'tokens' });
      for (const token of [tokens.player1, tokens.player2])
        expect(kindOf(await move(id, { move: 'pass' }, { ...key, ...bearer(token) }))).toBe('201');
      expectProblem(await move(id, { move: 'pass' }, key), 401, 'token_required');
    }
  });

  test('is honoured after the colour that it named has changed seats', async () => {
    const { id, tokens } = await server.create({ access: 'tokens', opening: 'swap' });
    await server.play(id, 'h8 h9 h10', bearer(tokens.player1));
    const swap = { type: 'choose_color', color: 'black', player: 'white' };
    const headers = { ...newKey(), ...bearer(tokens.player2) };
    expect(await server.act(id, swap, headers)).toEqual(await server.act(id, swap, headers));
  });

  test('makes a repeat wait for the first, while that is in flight', async () => {
    const { id } = await server.create();
    const key = newKey();
    const writes = holdWrites();
    const arrivals = jest.spyOn(Play.prototype, 'act');
    const replies = Promise.all([1, 2, 3].map(() => move(id, { move: 'pass' }, key)));
    await untilCalled(arrivals, 3);
    expect((await server.game(id)).version).toBe(0);
    writes.release();
    expect((await replies).map(kindOf).sort()).toEqual(['201', '201 again', '201 again']);
    expect((await server.game(id)).version).toBe(1);
  });

  test.each([
    ['before', false, '201'],
    ['after', true, '201 again'],
  ])('settles a write that failed %s its commit', async (_, isCommitted, kind) => {
    const { id } = await server.create();
    const stream = await server.stream(`/games/${id}/events`);
    await stream.next();
    const { append } = GameStore.prototype;
    jest.spyOn(GameStore.prototype, 'append').mockImplementationOnce(async function (...args) {
      if (isCommitted) await append.apply(this, args);
      throw unavailable(new Error('the connection broke'));
    });
    const key = newKey();
    expectProblem(await move(id, { move: 'pass' }, key), 503, 'unavailable');
    const retry = await move(id, { move: 'pass' }, key);
    expect([kindOf(retry), retry.body.version]).toEqual([kind, 1]);
    expect((await stream.next()).events).toMatchObject([{ version: 1 }]);
  });
});

describe('a key in quotes', () => {
  const quoted = (key) => ({ 'Idempotency-Key': `"${key}"` });

  test('is the bare key', async () => {
    const key = randomUUID();
    const { id, tokens } = await server.create({ access: 'tokens' }, quoted(key));
    expect(await server.create({ access: 'tokens' }, { 'Idempotency-Key': key })).toMatchObject({
      id,
      tokens,
    });
    await move(id, { move: 'h8' }, { ...bearer(tokens.player1), 'Idempotency-Key': key });
    expect(
      kindOf(await move(id, { move: 'h8' }, { ...bearer(tokens.player1), ...quoted(key) })),
    ).toBe('201 again');
  });

  test('still finds what the first release stored with the quotes', async () => {
    const key = randomUUID();
    const { create } = NewGames.prototype;
    jest
      .spyOn(NewGames.prototype, 'create')
      .mockImplementationOnce(function (request, creator, retry) {
        return create.call(this, request, creator, { key: retry.sentKey, body: retry.body });
      });
    const { id, tokens } = await server.create({ access: 'tokens' }, quoted(key));
    expect(await server.create({ access: 'tokens' }, quoted(key))).toMatchObject({ id, tokens });
  });
});

describe('a key on create or join', () => {
  const INVITATION = { player2: { vacant: true } };

  test('gives the same game and tokens after a restart', async () => {
    const [hostKey, guestKey] = [newKey(), newKey()];
    const { id, tokens } = await server.create(INVITATION, hostKey);
    const joined = await server.post(`/games/${id}/join`, { name: 'Ren' }, guestKey);
    await server.restart();

    const created = await server.post('/games', INVITATION, hostKey);
    expect([kindOf(created), created.headers.location]).toEqual(['201 again', `/games/${id}`]);
    expect(created.body).toEqual({ ...(await server.game(id)), tokens });
    const again = await server.post(`/games/${id}/join`, { name: 'Ren' }, guestKey);
    expect([kindOf(again), again.body]).toEqual(['201 again', joined.body]);
  });

  test("never gives a guest the host's seat, even if both chose one key", async () => {
    const key = newKey();
    const { id, tokens } = await server.create(INVITATION, key);
    await server.post(`/games/${id}/join`, {}, key);
    const { seat, token } = (await server.post(`/games/${id}/join`, {}, key)).body;
    expect(seat).toBe('player2');
    expect(token).not.toBe(tokens.player1);
  });

  test('is refused with another body, and gives a stranger nothing', async () => {
    const key = newKey();
    const { id } = await server.create(INVITATION, key);
    expectProblem(await server.post('/games', {}, key), 422, 'idempotency_key_reused');
    const join = (name, headers) => server.post(`/games/${id}/join`, { name }, headers);
    await join('Ren', key);
    expectProblem(await join('Mei', key), 422, 'idempotency_key_reused');
    expectProblem(await join('Ren', newKey()), 409, 'action_not_allowed');
  });

  test.each(['/games', '/games/any/join'])('needs 32 characters on %s', async (path) => {
    const reply = await server.post(path, {}, { 'Idempotency-Key': 'k'.repeat(31) });
    expectProblem(reply, 400, 'invalid_request', { errors: [{ path: 'idempotency-key' }] });
  });

  test('makes one game of three requests in flight', async () => {
    const key = newKey();
    const settings = { access: 'tokens', player1: { name: 'Thrice' } };
    const writes = holdWrites();
    const sent = Promise.all([1, 2, 3].map(() => server.post('/games', settings, key)));
    await writes.untilHeld(3);
    writes.release();
    const replies = await sent;
    expect(replies.map(kindOf).sort()).toEqual(['201', '201 again', '201 again']);
    expect(replies.map(({ body }) => body)).toEqual(Array(3).fill(replies[0].body));
    expect((await server.read('/games?player=Thrice')).games).toHaveLength(1);
  });

  test('seats one guest of three requests in flight', async () => {
    const { id } = await server.create(INVITATION);
    const key = newKey();
    const replies = await Promise.all(
      [1, 2, 3].map(() => server.post(`/games/${id}/join`, {}, key)),
    );
    expect(replies.map(kindOf).sort()).toEqual(['201', '201 again', '201 again']);
    expect(new Set(replies.map(({ body }) => body.token)).size).toBe(1);
  });
});

test.each([
  ['"1"', undefined, 201],
  ['W/"1"', undefined, 201],
  ['"1-text"', undefined, 201],
  ['"0", "1"', 1, 201],
  ['*', undefined, 201],
  ['"0"', undefined, 412],
  ['"11"', undefined, 412],
  ['"other"', undefined, 412],
  ['"0"', 1, 412],
  ['"1"', 0, 409],
  ['*', 0, 409],
  ['1', undefined, 400],
])(
  'at version 1, If-Match %s with expectedVersion %s gets %i',
  async (tag, expectedVersion, status) => {
    const { id } = await server.create({ moves: ['h8'] });
    const reply = await move(id, { move: 'h9', expectedVersion }, { 'If-Match': tag });
    expect(reply.status).toBe(status);
    if (status > 400) expectProblem(reply, status, 'version_conflict', { version: 1 });
    expect((await server.game(id)).version).toBe(status === 201 ? 2 : 1);
  },
);
