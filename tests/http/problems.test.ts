import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { NewGames } from '../../src/service/games/create';
import { Store } from '../../src/store/store';
import { unavailable } from '../../src/store/database/connection';
import { expectProblem } from '../support/client';
import { checkSchema, schemaNamed, SPEC } from '../support/contract';
import { useServer } from '../support/server';

const server = useServer();
const AS_BYTES = { 'Content-Type': 'application/octet-stream' };

function expectFieldNamed(reply, path) {
  expectProblem(reply, 400, 'invalid_request', { detail: expect.stringContaining(`${path}: `) });
  expect(reply.body.errors.map((error) => error.path)).toContain(path);
}

describe('a refused request changes nothing', () => {
  let game;
  let list;
  const send = (route, body, headers = {}) =>
    server.post(`/games/${game.id}/${route}`, body, headers);

  beforeAll(async () => {
    game = await server.play(
      (await server.create({ rules: 'renju' })).id,
      'g8 a1 i8 a3 h7 a5 h9 a7',
    );
    list = await server.read('/games');
  });

  afterEach(async () => {
    expect(await server.game(game.id)).toEqual(game);
    expect(await server.read('/games')).toEqual(list);
  });

  test('and is a whole problem document', async () => {
    expect((await send('moves', { move: 'h8' })).body).toEqual({
      type: 'urn:gomoku-server:problem:forbidden_move',
      title: 'Forbidden move',
      status: 422,
      code: 'forbidden_move',
      detail: 'h8 is forbidden to Black: it makes a double three. Play elsewhere.',
      point: 'h8',
      reason: 'double_three',
    });
  });

  test.each([
    ['moves', { move: 'g8' }, 422, 'occupied'],
    ['moves', { move: 'z99' }, 422, 'out_of_bounds'],
    ['moves', { row: 0, col: 1 }, 422, 'out_of_bounds'],
    ['moves', { row: -1, col: 2 ** 40 }, 422, 'out_of_bounds'],
    ['moves', { move: 'g8', player: 'white' }, 409, 'not_your_turn'],
    ['moves', { move: 'g8', player: 'white', expectedVersion: 7 }, 409, 'version_conflict'],
    ['moves', { move: 'g8', expectedVersion: 7, typo: 1 }, 400, 'invalid_request'],
    ['actions', { type: 'abort' }, 409, 'action_not_allowed'],
    ['actions', { type: 'undo' }, 409, 'action_not_allowed'],
    ['actions', { type: 'accept_draw' }, 409, 'action_not_allowed'],
    ['actions', { type: 'select', point: 'g8' }, 409, 'action_not_allowed'],
    ['join', {}, 409, 'action_not_allowed'],
  ])('%s %j gets %i %s', async (route, body, status, code) => {
    expectProblem(await send(route, body), status, code);
  });

  test.each([
    ['moves', undefined, 'body'],
    ['moves', 'null', 'body'],
    ['moves', [], 'body'],
    ['moves', { mvoe: 'b2' }, 'mvoe'],
    ['moves', { move: '8h' }, 'move'],
    ['moves', { move: 8 }, 'move'],
    ['moves', { row: 2 }, 'body'],
    ['moves', { row: 2.5, col: 2 }, 'row'],
    ['moves', { row: 2, col: '2' }, 'col'],
    ['moves', { move: 'b2', row: 2, col: 2 }, 'body'],
    ['moves', { move: 'b2', player: 'red' }, 'player'],
    ['moves', { move: 'b2', expectedVersion: -1 }, 'expectedVersion'],
    ['moves?force=true', { move: 'b2' }, 'force'],
    ['actions', { type: 'timeout' }, 'type'],
    ['actions', { type: 'end', winner: 'black' }, 'type'],
    ['actions', { type: 'resign' }, 'player'],
    ['actions', { type: 'resign', player: 'black', color: 'black' }, 'color'],
    ['actions', { type: 'choose_color' }, 'color'],
    ['actions', { type: 'offer', points: ['b2', 'pass'] }, 'points.1'],
    ['join', { nmae: 'Ren' }, 'nmae'],
  ])('%s %j names %s', async (route, body, path) => {
    expectFieldNamed(await send(route, body), path);
  });

  test.each([
    [{ rule: 'renju' }, 'rule'],
    [{ rules: 'go' }, 'rules'],
    [{ size: 4 }, 'size'],
    [{ size: 27 }, 'size'],
    [{ size: '15' }, 'size'],
    [{ rules: 'renju', size: 19 }, 'size'],
    [{ opening: 'rif' }, 'opening'],
    [{ opening: 'swap', moves: ['h8'] }, 'moves'],
    [{ moves: ['h8', 'x'] }, 'moves.1'],
    [{ player1: { nick: 'Mei' } }, 'player1.nick'],
    [{ player1: { name: 'x'.repeat(101) } }, 'player1.name'],
    [{ player1: { name: 'a\0b' } }, 'player1.name'],
    [{ player1: { name: '\ud800' } }, 'player1.name'],
    [{ player2: { name: 'Ren', vacant: true } }, 'player2'],
    [{ player2: { vacant: true }, access: 'open' }, 'access'],
    [{ clock: { incrementMs: 1000 } }, 'clock'],
    [{ clock: { initialMs: 0 } }, 'clock.initialMs'],
    [{ clock: { perMoveMs: 1e15 } }, 'clock.perMoveMs'],
    [{ info: { playedAt: '2026-02-30' } }, 'info.playedAt'],
    ['{"__proto__":{"size":5}}', '__proto__'],
  ])('creating with %j names %s', async (body, path) => {
    expectFieldNamed(await server.post('/games', body), path);
  });

  test.each([
    ['h8 h9 h8', 422, 'occupied', 3],
    ['h8 p1', 422, 'out_of_bounds', 2],
    ['pass pass h8', 409, 'game_over', 3],
  ])('the starting moves %s get %i %s at move %i', async (moves, status, code, moveNumber) => {
    const reply = await server.post('/games', { moves: moves.split(' ') });
    expectProblem(reply, status, code, { moveNumber });
  });

  test.each([
    ['?colour=black', 'colour'],
    ['?after=-1', 'after'],
    ['?after=1&after=2', 'after'],
    ['/positions/last', 'n'],
    ['/positions/1.5', 'n'],
    ['/board.svg?numbers=yes', 'numbers'],
    ['/board.svg?move=', 'move'],
    ['/events?after=9', 'after'],
  ])('reading /games/:id%s names %s', async (suffix, path) => {
    expectFieldNamed(await server.get(`/games/${game.id}${suffix}`), path);
  });

  test.each([
    ['cut short', Buffer.from('{"move":')],
    ['a form', Buffer.from('move=b2')],
    ['in Latin-1', Buffer.from('{"move":"é"}', 'latin1')],
  ])('a body that is %s is malformed', async (_, body) => {
    expectProblem(await send('moves', body, AS_BYTES), 400, 'malformed_json');
  });

  test.each([
    ['gzip', 400, 'undecodable'],
    ['unheard-of', 415, 'content_encoding'],
  ])('a body that only claims to be %s gets %i', async (name, status, kind) => {
    const reply = await send('moves', { move: 'b2' }, { 'Content-Encoding': name });
    expectProblem(reply, status, 'invalid_request', { kind });
  });

  test.each([
    ['moves', { move: 'g8' }, { code: 'occupied', point: 'g8', color: 'black' }],
    ['moves', { move: 'z1' }, { code: 'out_of_bounds', point: 'z1', size: 15 }],
    ['moves', { row: 16, col: 2 }, { code: 'out_of_bounds', row: 16, col: 2, size: 15 }],
    ['moves', { move: 'b2', player: 'white' }, { player: 'player2', turn: { player: 'player1' } }],
    ['actions', { type: 'abort' }, { kind: 'too_late_to_abort' }],
    ['actions', { type: 'undo' }, { kind: 'no_takebacks' }],
    ['actions', { type: 'accept_draw' }, { kind: 'no_draw_offer', player: 'player1' }],
    ['actions', { type: 'place_two' }, { kind: 'not_due' }],
    ['join', {}, { kind: 'seats_taken' }],
  ])('%s %j carries the facts %j', async (route, body, facts) => {
    expect((await send(route, body)).body).toMatchObject(facts);
  });

  test('a body one byte over the stated limit is too large', async () => {
    const { bodyBytes } = (await server.read('/rules')).limits;
    const padded = (length) => Buffer.from('{"move":"g8"}'.padEnd(length));
    expectProblem(await send('moves', padded(bodyBytes), AS_BYTES), 422, 'occupied');
    expectProblem(await send('moves', padded(bodyBytes + 1), AS_BYTES), 413, 'payload_too_large');
  });
});

test('a stone out of its zone is told the zone', async () => {
  const { id } = await server.create({ opening: 'pro' });
  const reply = await server.post(`/games/${id}/moves`, { move: 'a1' });
  expectProblem(reply, 422, 'outside_zone', { zone: { inside: 1 } });
});

test('a finished game says so after the version check, and before any other', async () => {
  const { id } = await server.create({ moves: ['pass', 'pass'] });
  const send = (route, body) => server.post(`/games/${id}/${route}`, body);
  expectProblem(await send('moves', { move: 'z1', player: 'white' }), 409, 'game_over');
  expectProblem(await send('actions', { type: 'resign' }), 409, 'game_over');
  expectProblem(await send('moves', { move: 'h8', expectedVersion: 0 }), 409, 'version_conflict');
});

describe.each(['AAAAAAAAAAAAAAAA', 'nope', '%00'])('the unknown id %s', (id) => {
  const reads = Object.keys(SPEC.paths).filter(
    (path) => path.includes('{id}') && SPEC.paths[path].get,
  );

  test.each([...reads, '/games/{id}?after=0'])('is not found by GET %s', async (path) => {
    const reply = await server.get(path.replace('{id}', id).replace('{n}', '0'));
    const things = {
      games: 'game',
      studies: 'study',
      puzzles: 'puzzle',
      tournaments: 'tournament',
    };
    const thing = things[path.split('/')[1]];
    expectProblem(reply, 404, `${thing}_not_found`);
  });

  test.each([
    ['moves', { move: 'h8' }],
    ['actions', { type: 'abort' }],
    ['join', {}],
  ])('is not found by POST %s', async (route, body) => {
    expectProblem(await server.post(`/games/${id}/${route}`, body), 404, 'game_not_found');
  });
});

test.each(['/game', '/games/x/y', '/docs/assets/missing.js'])('%s is no route', async (path) => {
  expectProblem(await server.get(path), 404, 'not_found');
});

test('a wrong method is told the right ones', async () => {
  const reply = await server.request('PUT', '/games/x/moves');
  expectProblem(reply, 405, 'method_not_allowed');
  expect(reply.headers.allow.split(', ').sort()).toEqual(['GET', 'HEAD', 'POST']);
});

test('a broken percent-escape is the fault of the caller', async () => {
  expectProblem(await server.get('/games/%E0%A4%A'), 400, 'invalid_request');
});

test.each([
  ['a space in its URL', 'GET /games/a b HTTP/1.1\r\nHost: localhost', 400, 'invalid_request'],
  ['endless headers', `GET /health HTTP/1.1\r\nX: ${'x'.repeat(20_000)}`, 431, 'payload_too_large'],
  ['no Host', 'GET /nowhere HTTP/1.1\r\nConnection: close', 404, 'not_found'],
  ['an odd Expect', 'GET /nowhere HTTP/1.1\r\nExpect: tea\r\nConnection: close', 404, 'not_found'],
])('a request with %s gets a problem document too', async (_, request, status, code) => {
  const { hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname);
  socket.write(`${request}\r\n\r\n`);
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toMatch(new RegExp(`^HTTP/1.1 ${status} .*application/problem\\+json`, 's'));
  checkSchema(schemaNamed('Problem'), JSON.parse(body), 'The answer');
  expect(JSON.parse(body)).toMatchObject({ status, code });
});

test('a fault in the server gives a request id, and its cause goes to the log alone', async () => {
  jest.spyOn(NewGames.prototype, 'create').mockRejectedValue(new Error('a private detail'));
  const reply = await server.post('/games');
  const requestId = reply.headers['request-id'];
  expectProblem(reply, 500, 'internal', { requestId });
  expect(reply.text).not.toContain('private');
  expect(server.logLines.find((line) => line.includes('a private detail'))).toContain(requestId);
});

test('a database that is away makes /health ask for a retry', async () => {
  jest.spyOn(Store.prototype, 'ping').mockRejectedValue(unavailable(new Error('disk I/O error')));
  const reply = await server.get('/health');
  expectProblem(reply, 503, 'unavailable');
  expect(reply.headers['retry-after']).toBe('1');
  expect(reply.text).not.toContain('disk');
});

test.each(['/games', '/games/{id}/moves', '/games/{id}/actions', '/games/{id}/join', '/analysis'])(
  'a malformed body for %s is shown an example that the route takes',
  async (route) => {
    const path = route.replace('{id}', (await server.create()).id);
    const { detail } = (await server.post(path, Buffer.from('{nope'), AS_BYTES)).body;
    const example = JSON.parse(/such as (\{.+\})\.$/.exec(detail)[1]);
    expect((await server.post(path, example)).status).not.toBe(400);
  },
);

test('a failed import carries the facts of its problem', async () => {
  const { body } = await server.post(
    '/games/import',
    '(;B[aa])(;B[hh];W[ig];B[ig])(;B[hh];B[aa])(;B[h8])(;B[aa]',
  );
  expect(body.failed).toMatchObject([
    { index: 1, code: 'occupied', point: 'i9', moveNumber: 3 },
    { index: 2, kind: 'wrong_color', moveNumber: 2, color: 'white' },
    { index: 3, kind: 'not_a_move', moveNumber: 1, text: 'h8' },
    { index: 4, kind: 'cut_off' },
  ]);
});

test('pictures and pages ignore tracking tags, and still check their own parameters', async () => {
  const { id } = await server.create({ moves: ['pass', 'pass'], size: 5 });
  for (const path of [
    `/games/${id}/board.svg?move=1`,
    `/games/${id}/board.txt?move=1`,
    '/docs?',
    '/?',
  ])
    expect((await server.get(`${path}&fbclid=x`)).text).toBe((await server.get(path)).text);
  expect((await server.get(`/games/${id}/review.svg?fbclid=x`)).status).toBe(200);
  expectFieldNamed(await server.get(`/games/${id}/board.svg?move=x`), 'move');
  expectFieldNamed(await server.get(`/games/${id}?fbclid=x`), 'fbclid');
});
