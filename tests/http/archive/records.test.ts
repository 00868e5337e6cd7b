import { Archive, MAX_IMPORT_BYTES, MAX_IMPORT_GAMES } from '../../../src/service/archive/archive';
import { MAX_UPLOADS_AT_ONCE } from '../../../src/http/upload-slots';
import { GAME, sample, TEXTS } from '../../records/reading';
import { bearer, expectProblem } from '../../support/client';
import { holdWrites, untilCalled } from '../../support/held-writes';
import { startTestServer, useServer } from '../../support/server';
import { zipOf } from '../../support/zip';

const ADMIN_TOKEN = 'an-admin-token-that-is-long-enough';
const server = useServer();

const upload = (file, query = '', headers = {}, client = server) =>
  client.post(`/games/import${query}`, Buffer.from(file), {
    'Content-Type': 'application/octet-stream',
    ...headers,
  });

const gameOf = (reply, client = server) => client.game(reply.body.imported[0].id);
const pointsOf = ({ moves }) => moves.map(({ point }) => point).join(' ');
const saying = (text) => ({ detail: expect.stringContaining(text) });

describe('POST /games/import', () => {
  test.each(Object.entries(TEXTS))('stores a finished game from %s', async (source, text) => {
    // On one server, nameless copies of one game would be duplicates of each other.
    const own = await startTestServer();
    const fresh = await gameOf(await upload(text, '', {}, own), own);
    expect(fresh).toMatchObject({ source, status: 'finished', result: { winner: 'black' } });
    expect([pointsOf(fresh), fresh.moves[0].at]).toEqual([GAME, null]);
  });

  test('each entry names its players, with the colours that the file gives', async () => {
    const { body } = await upload('(;PB[Fay]PW[Gus];B[aa])(;PW[Ida];B[hh];W[hh])');
    expect(body.imported[0].players).toEqual([
      { name: 'Fay', color: 'black' },
      { name: 'Gus', color: 'white' },
    ]);
    expect(body.failed[0].players).toEqual([{ name: 'Ida', color: 'white' }]);

    const psq = (reply) => `Piskvorky 15x15, 11:11, 0\n3,3,0\n${reply},0\nONE\nTWO\n-1\n`;
    const { imported, failed } = (await upload(psq('4,4') + psq('3,3'))).body;
    const players = ['ONE', 'TWO'].map((name) => ({ name, color: null }));
    expect([imported[0].players, failed[0].players]).toEqual([players, players]);
  });

  test('a bad game is reported by index, and a repeat is not stored again', async () => {
    const file = '(;B[aa])(;B[hh];W[hh])(;B[ab])(;B[aa])';
    const { status, body } = await upload(file);
    expect(status).toBe(201);
    expect(body).toMatchObject({
      imported: [
        { index: 0, duplicate: false, warnings: ['rules_assumed'] },
        { index: 2, duplicate: false },
        { index: 3, duplicate: true, id: body.imported[0].id },
      ],
      failed: [{ index: 1, code: 'occupied', ...saying('Move 2') }],
    });
    expect((await upload(file)).body.imported).toEqual(
      body.imported.map((game) => ({ ...game, duplicate: true })),
    );
  });

  test('the query settles what the file leaves open, and an unlisted game is never given to a public import', async () => {
    const hidden = await gameOf(
      await upload('1,1', '?rules=caro&size=9&format=psq&visibility=unlisted'),
    );
    expect([hidden.rules, pointsOf(hidden), hidden.visibility]).toEqual(['caro', 'a9', 'unlisted']);
    expect((await gameOf(await upload('1,1', '?rules=caro&size=9'))).id).not.toBe(hidden.id);
    expectProblem(await upload('h8', '?rule=renju'), 400, 'invalid_request');
  });

  test.each([
    ['', 'empty'],
    ['Dear diary', 'No game was found'],
    ['(;B[hh];W[hh])(;B[zz])', 'None of the 2 games'],
  ])('%j is refused', async (file, cause) => {
    expectProblem(await upload(file), 422, 'unreadable_record', saying(cause));
  });

  test('a body without line ends is blamed on curl -d', async () => {
    const form = { 'Content-Type': 'application/x-www-form-urlencoded' };
    const reply = await server.post('/games/import', TEXTS.psq.replaceAll('\n', ''), form);
    expectProblem(reply, 422, 'unreadable_record', saying('--data-binary'));
    const partly = await server.post(
      '/games/import',
      '[Event "a"]1. h8 *[Event "b"]1. h8 h12. a1 *',
      form,
    );
    expect(partly.body).toMatchObject({
      imported: [{ index: 0 }],
      failed: [saying('--data-binary')],
    });
  });

  const postAsCurl = (text) =>
    server.post('/games/import', text, { 'Content-Type': 'application/x-www-form-urlencoded' });

  test.each([
    '8,8\n9,7\n10,6\n',
    '8,8,0\n9,7,0\n10,6,0\nA.zip\nB.zip\n-1\n',
    'My game\n15\n15\n3\n7 7\n8 8\n9 9\n',
    'Round 2\n1. h8 i9\n2. j10\n',
    '1. Black h8\n2. White i9\n3. Black j10\n',
    '1、h8\n2、i9\n3、j10\n',
    'h8 i9 j10\n1-0\n',
    'h8 i9 j10 1-0\nh8 i9 j11 0-1\n',
  ])('%j is blamed on curl -d once its line ends are stripped', async (text) => {
    expect((await upload(text, '?dryRun=true')).body.failed).toEqual([]);
    const reply = await postAsCurl(text.replaceAll('\n', ''));
    expectProblem(reply, 422, 'unreadable_record', saying('--data-binary'));
  });

  test('a text field that is not UTF-8 is refused, as its names would be lost', async () => {
    const send = (encoding) =>
      upload(
        Buffer.from(
          '--x\r\nContent-Disposition: form-data; name="f"\r\n\r\n(;PB[Zoë];B[hh])\r\n--x--\r\n',
          encoding,
        ),
        '?dryRun=true',
        { 'Content-Type': 'multipart/form-data; boundary=x' },
      );
    expectProblem(await send('latin1'), 422, 'unreadable_record', saying('-F file=@'));
    expect((await send('utf8')).body.imported[0].players[0].name).toBe('Zoë');
  });

  test.each([
    '2025-03-15',
    '          ',
    '8,8 9,7 10,6',
    '1. h8 i99. j10',
    'h8. i11. j12. h8',
    'Dear diary',
    '(;SZ[15]C[as in h12. a1];B[hh];W[hh])',
    'h8 i9 h8',
    'https://example.org/game/123456/',
  ])('%j is not blamed on curl -d', async (text) => {
    const { status, body } = await postAsCurl(text);
    expect([status, body.detail]).toEqual([422, expect.not.stringContaining('curl')]);
  });

  test('a game whose text cannot be parsed is reported with its players', async () => {
    const { failed } = (await upload('(;PB[ Hal\nRoy ]PW[Ida];B[h8x])(;B[ba])')).body;
    expect(failed[0].players.map(({ name }) => name)).toEqual(['Hal Roy', 'Ida']);
  });

  test('a dry run gives the report of a real one, and stores nothing', async () => {
    await upload('(;PB[Dry];B[ca])');
    const file = '(;PB[Dry];B[ca])(;PB[Dry];B[cb])(;PB[Dry];B[cb])(;PB[Dry];B[hh];W[hh])';
    const dry = await upload(file, '?dryRun=true');
    expect((await server.read('/games?player=Dry')).games).toHaveLength(1);
    const { imported, failed } = (await upload(file)).body;
    expect([dry.status, dry.body]).toEqual([
      200,
      { imported: imported.map((game, at) => (at === 0 ? game : { ...game, id: null })), failed },
    ]);
  });

  test('a legacy encoding is a guess unless it is named', async () => {
    const file = Buffer.from('(;RU[Renju]PB[\xcd\xf5\xd0\xa1\xc3\xf7];B[hh])', 'latin1');
    expect((await upload(file)).body.imported[0].warnings).toEqual(['encoding_guessed']);
    expect((await upload(file, '?encoding=gbk')).body.imported[0]).toMatchObject({
      players: [{ name: '王小明' }],
      warnings: [],
    });
  });

  test.each(['', '?encoding=gbk'])('a zip archive is refused as one, with %j', async (query) => {
    const zip = zipOf([{ name: 'a.sgf', content: '(;B[hh])' }]);
    for (const file of [zip, zipOf([])])
      expectProblem(await upload(file, query), 422, 'unreadable_record', { kind: 'archive' });
  });

  test('hex is not an encoding of text', async () => {
    expectProblem(await upload('h8', '?encoding=hex'), 400, 'invalid_request');
  });

  test('a form carries one file, whose bytes are kept', async () => {
    const send = async (form) => {
      const encoded = new Response(form);
      const type = { 'Content-Type': encoded.headers.get('content-type') };
      return upload(await encoded.arrayBuffer(), '', type);
    };
    const form = new FormData();
    form.append('file', new Blob([sample('gbk.sgf')]), 'gbk.sgf');
    expect((await gameOf(await send(form))).players.player1.name).toBe('黑方乗');
    form.append('rules', 'renju');
    expectProblem(await send(form), 422, 'unreadable_record', saying('options go in the query'));
    const broken = await upload('h8', '', { 'Content-Type': 'multipart/form-data' });
    expectProblem(broken, 422, 'unreadable_record', saying('--data-binary'));
  });

  test('a file past a limit stores nothing', async () => {
    expectProblem(await upload(Buffer.alloc(MAX_IMPORT_BYTES + 1)), 413, 'payload_too_large');
    const many = '(;PB[Many])'.repeat(MAX_IMPORT_GAMES + 1);
    expectProblem(await upload(many), 413, 'payload_too_large', saying('gomoku import'));
    expect((await server.read('/games?player=Many')).games).toEqual([]);
  });

  test('only a few run at once', async () => {
    const writes = holdWrites();
    const started = jest.spyOn(Archive.prototype, 'import');
    const running = Array.from({ length: MAX_UPLOADS_AT_ONCE }, () => upload('c3'));
    await untilCalled(started, MAX_UPLOADS_AT_ONCE);
    expectProblem(await upload('c3'), 503, 'unavailable');
    writes.release();
    const games = (await Promise.all(running)).map(({ body }) => body.imported[0]);
    expect(games.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
  });

  test('very long games are committed one at a time, so that live moves get in between', async () => {
    const events = Array(500)
      .fill([
        { type: 'move', player: 'player1', point: 'h8' },
        { type: 'undo', player: 'player1' },
      ])
      .flat();
    const record = (name) =>
      JSON.stringify({
        rules: 'freestyle',
        size: 15,
        takebacks: true,
        players: { player1: { name } },
        moves: [],
        events,
      });
    const writes = holdWrites();
    const report = upload(['a', 'b', 'c'].map(record).join('\n'));
    await writes.untilHeld(1);
    writes.release();
    expect((await report).body.imported).toHaveLength(3);
  });

  test('a server that faces others wants its key, and does not list imports', async () => {
    const key = { 'X-API-Key': 'a-key-that-is-long-enough' };
    const guarded = await startTestServer({ API_KEY: key['X-API-Key'], TRUST_PROXY: '1' });
    expect((await upload('h8', '', {}, guarded)).status).toBe(401);
    expect((await gameOf(await upload('h8', '', key, guarded), guarded)).visibility).toBe(
      'unlisted',
    );
  });
});

describe('GET /games/:id/export', () => {
  test.each([
    ['', 'sgf'],
    ...['psq', 'pos', 'rif', 'json'].map((format) => [`?format=${format}`, format]),
  ])('%j is a download that reads back', async (query, extension) => {
    const { id, tokens } = await server.create({ access: 'tokens', moves: GAME.split(' ') });
    const { headers, text } = await server.get(`/games/${id}/export${query}`);
    expect(headers['content-disposition']).toMatch(
      new RegExp(`^attachment; filename="?gomoku-${id}.${extension}"?$`),
    );
    expect(text).not.toContain(tokens.player1);
    expect(pointsOf(await gameOf(await upload(text)))).toBe(GAME);
  });

  test('refuses a format that would misstate the game', async () => {
    const { id } = await server.create({ moves: ['h8', 'pass'] });
    expectProblem(await server.get(`/games/${id}/export?format=psq`), 422, 'unrepresentable');
    expectProblem(await server.get(`/games/${id}/export?format=c5`), 400, 'invalid_request');
  });
});

test('GET /games/export streams the games that match, for another server to import', async () => {
  const source = await startTestServer({ ADMIN_TOKEN });
  const many = Array.from({ length: 60 }, (_, index) => `(;PB[Player ${index}];B[hh])`);
  await upload(many.join(''), '', {}, source);
  await upload('a1', '?visibility=unlisted', {}, source);
  const { id } = await source.create({ rules: 'caro', clock: { initialMs: 5000 } });
  await source.play(id, 'h8 h9');
  await source.act(id, { type: 'resign', player: 'white' });

  const exported = async (query, headers = {}) =>
    (await source.get(`/games/export${query}`, headers)).text.split('\n').slice(0, -1);
  expect(new Set(await exported('')).size).toBe(61);
  expect(await exported('?rules=caro')).toHaveLength(1);
  expect(await exported('?rules=renju')).toEqual([]);

  const all = await exported('', bearer(ADMIN_TOKEN));
  const { imported, failed } = (await upload(all.join('\n'))).body;
  expect([imported.length, failed]).toEqual([62, []]);
  expect(await server.history(imported[0].id)).toEqual(await source.history(id));
  expect((await server.game(imported[1].id)).visibility).toBe('unlisted');
});
