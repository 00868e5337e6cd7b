import { expectProblem } from '../../support/client';
import { iso, START } from '../../support/manual-time';
import { useServer } from '../../support/server';

const server = useServer();
const BLACK_WINS = 'd8 a1 e8 a2 f8 a3 g8 a4 h8';
const THREES_AT_H8 = 'g8 a1 i8 a3 h7 a5 h9 a7'.split(' ');
const AS_TEXT = { Accept: 'text/plain' };

describe('creating', () => {
  test('with no body gives the default game', async () => {
    const { status, headers, body } = await server.post('/games');
    expect(status).toBe(201);
    expect(headers).toMatchObject({ location: `/games/${body.id}`, etag: '"0"' });
    expect(headers['server-time']).toBe(String(START));
    const allowed = ['resign', 'abort', 'offer_draw'];
    expect(body).toEqual({
      allowedActions: { player1: allowed, player2: allowed },
      id: expect.stringMatching(/^\w[\w-]{15}$/),
      rules: 'freestyle',
      size: 15,
      opening: 'free',
      onForbidden: 'reject',
      takebacks: false,
      access: 'open',
      visibility: 'public',
      info: { event: null, round: null, playedAt: null, note: null },
      source: null,
      rated: false,
      ratingRange: null,
      rematchOf: null,
      paired: false,
      tournament: null,
      expiresAt: null,
      status: 'playing',
      version: 0,
      moveCount: 0,
      players: {
        player1: { name: null, color: 'black', computer: null, vacant: false, account: null },
        player2: { name: null, color: 'white', computer: null, vacant: false, account: null },
      },
      turn: {
        player: 'player1',
        color: 'black',
        actions: ['move', 'pass'],
        zone: null,
        count: null,
        offers: [],
      },
      board: Array(15).fill('.'.repeat(15)),
      moves: [],
      forbidden: [],
      openingName: null,
      pending: { draw: null, undo: null },
      clock: null,
      result: null,
      createdAt: iso(START),
      updatedAt: iso(START),
    });
    expect(await server.read(headers.location)).toEqual(body);
  });

  test('keeps settings, names in any script and starting moves across a restart', async () => {
    const game = await server.create({
      rules: 'caro',
      size: 26,
      takebacks: true,
      visibility: 'unlisted',
      player1: { name: '中村 茂 🀄' },
      player2: { name: 'مريم "O\'Neil" \\' },
      info: { event: 'Кубок', round: 3, playedAt: '2025-05-01T14:00:00+02:00', note: 'a\nb' },
      moves: [' Z26 ', 'PASS', 'a1'],
    });
    expect(game).toMatchObject({
      version: 3,
      players: { player1: { name: '中村 茂 🀄' }, player2: { name: 'مريم "O\'Neil" \\' } },
      info: { event: 'Кубок', round: '3', playedAt: '2025-05-01T12:00:00.000Z', note: 'a\nb' },
      moves: [
        { point: 'z26', row: 1, col: 26 },
        { point: 'pass', row: null, col: null },
        { point: 'a1', row: 26, col: 1 },
      ],
    });
    await server.restart();
    expect(await server.game(game.id)).toEqual(game);
  });
});

describe('playing', () => {
  test.each([
    [{ move: ' H8 ' }, { point: 'h8', row: 8, col: 8 }],
    [{ move: 'a01' }, { point: 'a1', row: 15, col: 1 }],
    [
      { row: 1, col: 9 },
      { point: 'i15', row: 1, col: 9 },
    ],
    [{ move: 'Pass' }, { point: 'pass', row: null, col: null }],
    [
      { row: 0, col: 0, player: 'black' },
      { point: 'pass', row: null, col: null },
    ],
  ])('%j is the move %j', async (body, move) => {
    const { id } = await server.create();
    const reply = await server.post(`/games/${id}/moves`, body);
    expect(reply.status).toBe(201);
    expect(reply.body.moves).toEqual([{ number: 1, color: 'black', at: iso(START), ...move }]);
  });

  test.each([
    ['as a form', '{"move":"h8"}', 'application/x-www-form-urlencoded'],
    ['as text', '{"move":"h8"}', 'text/plain'],
    ['with a BOM', Buffer.from('\ufeff{"move":"h8"}'), 'application/octet-stream'],
    ['in UTF-16', Buffer.from('\ufeff{"move":"h8"}', 'utf16le'), 'application/octet-stream'],
  ])('a body sent %s is read as JSON', async (_, body, type) => {
    const { id } = await server.create();
    const reply = await server.post(`/games/${id}/moves`, body, { 'Content-Type': type });
    expect(reply.body.moves[0].point).toBe('h8');
  });

  test('a whole game, with its history, reads the same after a restart', async () => {
    const { id } = await server.create();
    const game = await server.play(id, BLACK_WINS);
    const line = ['d8', 'e8', 'f8', 'g8', 'h8'];
    const result = { winner: 'black', player: 'player1', reason: 'five', line };
    expect(game).toMatchObject({ status: 'finished', turn: null, version: 9, result });

    await server.restart();
    expect(await server.game(id)).toEqual(game);
    expect(await server.read(`/games/${id}/moves`)).toEqual({ moves: game.moves });
    expect(await server.history(id)).toEqual(
      game.moves.map((move, index) => ({
        ...move,
        version: index + 1,
        type: 'move',
        player: index % 2 ? 'player2' : 'player1',
        ...(index === 8 && { result }),
      })),
    );
  });

  test('an opening protocol goes on across a restart, and shows in the history', async () => {
    const { id } = await server.create({ rules: 'renju', opening: 'soosyrv8' });
    await server.play(id, 'h8 h9 h7');
    await server.act(id, { type: 'choose_color', color: 'black' });
    await server.play(id, 'h6');
    await server.act(id, { type: 'declare', count: 2 });
    await server.act(id, { type: 'choose_color', color: 'black' });
    const offer = (points) => server.post(`/games/${id}/actions`, { type: 'offer', points });
    expectProblem(await offer(['i8', 'G7']), 422, 'symmetric_offer', { points: ['i8', 'g7'] });
    const offered = (await offer(['I8', 'i9'])).body;

    await server.restart();
    expect(await server.game(id)).toEqual(offered);
    expectProblem(
      await server.post(`/games/${id}/moves`, { move: 'a1' }),
      409,
      'action_not_allowed',
      {
        detail: expect.stringContaining('player1 is to select one of i8, i9'),
        turn: offered.turn,
      },
    );
    await server.act(id, { type: 'select', point: 'I9', player: 'white' });
    expect((await server.history(id)).slice(3)).toMatchObject([
      { type: 'choose_color', player: 'player2', color: 'black' },
      { type: 'move', player: 'player1', color: 'white', number: 4 },
      { type: 'declare', player: 'player1', count: 2 },
      { type: 'choose_color', player: 'player2', color: 'black' },
      { type: 'offer', player: 'player2', points: ['i8', 'i9'] },
      { type: 'select', player: 'player1', point: 'i9' },
    ]);
  });

  test('a takeback shortens the moves and lengthens the history', async () => {
    const { id } = await server.create({ takebacks: true, moves: ['h8', 'h9'] });
    expect(await server.act(id, { type: 'undo' })).toMatchObject({ version: 3, moveCount: 1 });
    expect((await server.read(`/games/${id}/moves`)).moves).toMatchObject([{ point: 'h8' }]);
    expect((await server.history(id))[2]).toEqual({
      version: 3,
      type: 'undo',
      player: 'player2',
      at: iso(START),
      removed: 1,
    });
  });

  test.each([
    [[{ type: 'resign', player: 'black' }], { winner: 'white', reason: 'resignation' }],
    [[{ type: 'abort' }], { winner: null, reason: 'aborted' }],
    [
      [{ type: 'offer_draw', player: 'player2' }, { type: 'accept_draw' }],
      { winner: null, reason: 'agreement' },
    ],
  ])('%j ends the game', async (actions, result) => {
    const { id } = await server.create({ moves: ['h8'] });
    for (const action of actions) await server.act(id, action);
    expect((await server.game(id)).result).toMatchObject(result);
  });

  test('of twenty moves sent at once for one version, one is played', async () => {
    const { id } = await server.create({ size: 20 });
    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        server.post(`/games/${id}/moves`, { row: 1, col: index + 1, expectedVersion: 0 }),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, ...Array(19).fill(409)]);
    expect(await server.game(id)).toEqual(replies.find(({ status }) => status === 201).body);
  });
});

describe('positions', () => {
  test('run from 0 to the last move', async () => {
    const { id, board, moves } = await server.create({ rules: 'renju', moves: THREES_AT_H8 });
    expect(await server.read(`/games/${id}/positions/0`)).toEqual({
      number: 0,
      board: Array(15).fill('.'.repeat(15)),
      forbidden: [],
      lastMove: null,
    });
    expect(await server.read(`/games/${id}/positions/8`)).toEqual({
      number: 8,
      board,
      forbidden: [{ point: 'h8', row: 8, col: 8, reason: 'double_three' }],
      lastMove: moves[7],
    });
    for (const past of ['positions/9', 'board.txt?move=9', 'board.svg?move=9'])
      expectProblem(
        await server.get(`/games/${id}/${past}`, { 'If-None-Match': '*' }),
        404,
        'not_found',
      );
  });
});

describe('pictures', () => {
  const picture = async (id, name) => (await server.get(`/games/${id}/${name}`)).text;

  test.each([
    [{ moves: ['h8'] }, '', 'White to move.'],
    [{ moves: BLACK_WINS.split(' ') }, '', 'Black wins with five in a row.'],
    [{ moves: BLACK_WINS.split(' ') }, '?move=2', 'After move 2 of 9. Black to move.'],
    [{ player2: { vacant: true } }, '', 'Waiting for player2 to join.'],
    [{ opening: 'pro' }, '', 'player1 is to place a black stone on the centre point.'],
  ])('of %j%s say "%s"', async (settings, query, caption) => {
    const { id } = await server.create(settings);
    expect(await picture(id, `board.txt${query}`)).toContain(caption);
    expect(await picture(id, `board.svg${query}`)).toContain(caption);
  });

  test('number the stones on request', async () => {
    const { id } = await server.create({ moves: ['h8', 'h9'] });
    const texts = async (query) => (await picture(id, `board.svg${query}`)).match(/<text/g).length;
    expect(await texts('?numbers=true')).toBe((await texts('?numbers=false')) + 2);
  });

  test.each(['board.txt', 'board.svg'])(
    '%s marks forbidden points, unless seeing them is the job of the player',
    async (name) => {
      const draw = async (settings) =>
        picture((await server.create({ ...settings, moves: THREES_AT_H8 })).id, name);
      const unmarked = await draw({ rules: 'standard' });
      expect(await draw({ rules: 'renju', onForbidden: 'lose' })).toBe(unmarked);
      expect(await draw({ rules: 'renju' })).not.toBe(unmarked);
    },
  );

  test('keep a name as text', async () => {
    const { id } = await server.create({ player1: { name: '<b>梅&\u001b[2J' } });
    const [svg, text] = [await picture(id, 'board.svg'), await picture(id, 'board.txt')];
    expect(svg).toContain('&lt;b&gt;梅&amp;');
    expect(text).toContain('<b>梅&');
    expect(svg + text).not.toContain('\u001b');
  });

  test('are the answer under Accept: text/plain, with the id', async () => {
    const created = await server.post('/games', {}, AS_TEXT);
    const id = created.headers.location.split('/').pop();
    expect(created.text).toContain(`Game ${id}, version 0`);
    const moved = await server.post(`/games/${id}/moves`, { move: 'h8' }, AS_TEXT);
    expect(moved.text).toBe(`${await picture(id, 'board.txt')}Game ${id}, version 1\n`);
    expect((await server.get(`/games/${id}`, AS_TEXT)).text).toBe(moved.text);
    const refused = await server.post(`/games/${id}/moves`, { move: 'h8' }, AS_TEXT);
    expectProblem(refused, 422, 'occupied');
  });

  test.each(['*/*', 'application/json, text/plain, */*', 'text/html,*/*;q=0.8'])(
    'are not the answer under Accept: %s',
    async (Accept) => {
      const game = await server.create();
      expect(await server.read(`/games/${game.id}`, { Accept })).toEqual(game);
    },
  );
});

describe('tags', () => {
  test.each([
    ['', {}, '"1"'],
    ['', AS_TEXT, '"1-text"'],
    ['/board.txt', {}, '"1-text"'],
    ['/board.svg', {}, '"1-svg"'],
  ])('/games/:id%s with %j is %s until the game moves on', async (suffix, headers, tag) => {
    const { id } = await server.create({ moves: ['h8'] });
    const ask = (known) =>
      server.get(`/games/${id}${suffix}`, {
        ...headers,
        'If-None-Match': known,
        'Cache-Control': 'no-cache',
      });
    expect(await ask('"11", "0"')).toMatchObject({ status: 200, headers: { etag: tag } });
    for (const known of [tag, `W/${tag}`, `"0", ${tag}`, '*'])
      expect(await ask(known)).toMatchObject({ status: 304, headers: { etag: tag } });
    await server.play(id, 'h9');
    expect((await ask(tag)).status).toBe(200);
  });

  test('HEAD gives the headers alone', async () => {
    const { id } = await server.create();
    const reply = await server.request('HEAD', `/games/${id}`);
    expect(reply).toMatchObject({ status: 200, text: '', headers: { etag: '"0"' } });
  });
});

describe('about the server', () => {
  test('/health is ok', async () => {
    expect(await server.read('/health')).toEqual({ status: 'ok' });
  });

  test('/rules lists exactly the pairings that can be created', async () => {
    const { rules, openings, openingNames } = await server.read('/rules');
    expect(rules.map(({ name }) => name)).toEqual(['freestyle', 'standard', 'renju', 'caro']);
    expect([openings.length, openingNames.length]).toEqual([9, 26]);
    for (const rule of rules) {
      for (const { name, maxSize } of openings) {
        const size = Math.min(maxSize, rule.maxSize);
        const { status } = await server.post('/games', { rules: rule.name, opening: name, size });
        expect(status).toBe(rule.openings.includes(name) ? 201 : 400);
      }
    }
  });

  test.each(['/docs', '/docs/'])('%s needs nothing from another host', async (path) => {
    const { text } = await server.get(path);
    expect(text).toContain('validatorUrl: null');
    const links = [...text.matchAll(/(?:src|href|data-spec)="(?!data:)([^"]+)"/g)];
    expect(links).toHaveLength(3);
    for (const [, link] of links) {
      const { origin, pathname } = new URL(link, server.url + path);
      expect(origin).toBe(server.url);
      expect((await server.request('HEAD', pathname)).status).toBe(200);
    }
  });
});
