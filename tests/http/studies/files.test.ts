import { once } from 'node:events';
import { request } from 'node:http';
import { MAX_STUDY_EXPORTS_AT_ONCE } from '../../../src/service/studies/exports';
import { MAX_STUDY_FILE_BYTES } from '../../../src/service/studies/imports';
import { WriteQueue } from '../../../src/store/database/write-queue';
import { StudyStore } from '../../../src/store/studies/study-store';
import { MAX_COMMENT_LENGTH } from '../../../src/study/limits';
import { HEADER, hex } from '../../records/studies/trees';
import { defer } from '../../support/cleanup';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { untilCalled } from '../../support/held-writes';
import { startTestServer, useServer } from '../../support/server';

const server = useServer();
afterEach(() => jest.restoreAllMocks());

async function load(file, query = 'rules=renju', headers = {}) {
  const { status, body } = await server.post(`/studies/import?${query}`, file, headers);
  expect({ status, body }).toMatchObject({ status: 201 });
  return body.studies;
}

const nodePath = ({ id }, moves) => `/studies/${id}/node?moves=${moves}`;
const download = ({ id }, format = 'sgf') => server.get(`/studies/${id}/export?format=${format}`);

/** Every node in preorder, as the API shows it. */
async function outline(study, moves = []) {
  const { comment, labels, children, board } = await server.read(nodePath(study, moves));
  const lines = [{ moves, board, comment, children, labels: labels.map(JSON.stringify).sort() }];
  for (const { point } of children) lines.push(...(await outline(study, [...moves, point])));
  return lines;
}

/** A line of passes that takes several transactions to store. */
const passes = (count) => Buffer.concat([hex(HEADER), Buffer.alloc(2 * (count + 1))]);

/** Makes the `count`th and later calls of a method wait until `release`. */
function holdCalls(prototype, name, count = 1) {
  const original = prototype[name];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const spy = jest.spyOn(prototype, name).mockImplementation(async function (...args) {
    if (spy.mock.calls.length >= count) await released;
    return original.apply(this, args);
  });
  defer(release);
  return { spy, release };
}

describe('importing', () => {
  test('each tree becomes a study that its token can change', async () => {
    const [first, second] = await load(
      '(;GN[Kagetsu]C[Root];B[hh]LB[hg:A](;W[hg];B[])(;W[ig]C[why])(;W[hh]))(;SZ[19]RU[Caro]AB[aa];W[ss])',
      'rules=renju&visibility=unlisted',
    );
    expect([first, second]).toMatchObject([
      { title: 'Kagetsu', nodeCount: 4, warnings: ['branch_dropped'] },
      { title: 'Imported study', nodeCount: 1, warnings: [] },
    ]);
    expect(await server.read(`/studies/${second.id}`)).toMatchObject({
      rules: 'caro',
      size: 19,
      visibility: 'unlisted',
      start: { black: ['a19'], white: [], toMove: 'white' },
    });
    expect((await server.read(nodePath(first, ''))).comment).toBe('Root');
    expect(await server.read(nodePath(first, 'h8'))).toMatchObject({
      labels: [{ point: 'h9', text: 'A' }],
      children: [
        { point: 'h9', nodeCount: 2 },
        { point: 'i9', nodeCount: 1 },
      ],
    });
    const change = (token) => server.put(nodePath(first, 'h8,i9,a1'), {}, bearer(token));
    expectProblem(await change(second.token), 401, 'invalid_token');
    expect((await change(first.token)).status).toBe(200);
    expect((await server.read(`/studies/${first.id}`)).nodeCount).toBe(5);
  });

  test('a library belongs to the account that sends it, and takes its title and encoding from the query', async () => {
    const account = { username: 'mei', password: 'five in a long row' };
    const { token } = (await server.post('/accounts', account)).body;
    const [study] = await load(
      hex(HEADER, '7848 bba800 00'),
      'title=Mine&encoding=gbk',
      bearer(token),
    );
    expect(study.warnings).toEqual(['rules_assumed']);
    expect(await server.read(`/studies/${study.id}`)).toMatchObject({
      title: 'Mine',
      owner: 'mei',
      rules: 'renju',
    });
    expect((await server.read(nodePath(study, 'h8'))).comment).toBe('花');
  });

  test.each([passes(1), hex('7800 6880 6900 8700 5a40 6900 8a00 7700 7900 7a00 7b40')])(
    "a library that is sent as a game is pointed to the studies' route",
    async (file) => {
      const detail = expect.stringContaining('POST /studies/import');
      expectProblem(await server.post('/games/import', file), 422, 'unreadable_record', {
        detail,
      });
    },
  );

  test.each([
    ['a broken second tree', '(;B[hh])(;B[hh]', 422, 'cut_off'],
    ['a long comment', `(;B[hh])(;C[${'x'.repeat(MAX_COMMENT_LENGTH + 1)}])`, 413, 'comment'],
    ['too many bytes', Buffer.alloc(MAX_STUDY_FILE_BYTES + 1), 413, 'body'],
  ])('a file with %s stores nothing', async (_, file, status, kind) => {
    const before = await server.read('/studies');
    expect((await server.post('/studies/import', file)).body).toMatchObject({ status, kind });
    expect(await server.read('/studies')).toEqual(before);
  });

  test('a large study is hidden until all of it is stored, and moves pass meanwhile', async () => {
    const own = await startTestServer();
    const game = await own.create();
    const { spy, release } = holdCalls(WriteQueue.prototype, 'transaction', 2);
    const importing = Promise.resolve(own.post('/studies/import', passes(5000)));
    await untilCalled(spy, 2);
    await own.play(game.id, 'h8');
    expect((await own.read('/studies')).studies).toEqual([]);
    release();
    expect((await importing).status).toBe(201);
    expect((await own.read('/studies')).studies).toMatchObject([{ nodeCount: 5000 }]);
  });

  test('an import whose sender hangs up is dropped, since nobody would have its token', async () => {
    const own = await startTestServer();
    const insert = jest.spyOn(StudyStore.prototype, 'insert');
    const { spy, release } = holdCalls(WriteQueue.prototype, 'transaction', 2);
    const upload = request(`${own.url}/studies/import`, { method: 'POST' }).end(passes(5000));
    await untilCalled(spy, 2);
    await once(upload.destroy(), 'error');
    await eventually(() => expect(own.logLines.join()).toContain('/studies/import'));
    release();
    await expect(insert.mock.results[0].value).rejects.toThrow('cut off');
    expect((await own.read('/studies')).studies).toEqual([]);
  });
});

describe('exporting', () => {
  test.each(['sgf', 'lib'])('an edited study reads back the same as %s', async (format) => {
    const [study] = await load('(;B[hh](;W[hg];B[aa]C[cut];W[bb])(;W[ig])(;W[]))');
    const token = bearer(study.token);
    for (const [moves, edit] of [
      ['', { comment: 'é' }],
      [
        'h8',
        {
          comment: 'a]b\\\r\n\b(;B[hh])\n',
          labels: [
            { point: 'i9', text: ':]' },
            { point: 'h8', text: '斜' },
          ],
        },
      ],
      ['h8,pass,o1', { comment: ' ' }],
      ['h8,pass', { main: true }],
    ])
      expect((await server.put(nodePath(study, moves), edit, token)).status).toBe(200);
    expect((await server.delete(nodePath(study, 'h8,h9,a15'), token)).status).toBe(204);
    const [copy] = await load((await download(study, format)).bytes);
    expect(copy).toMatchObject({ nodeCount: 5, warnings: [] });
    expect(await outline(copy)).toEqual(await outline(study));
  });

  test('a study of many pages comes out as it went in', async () => {
    const letters = [...'abcdefghijklmn'];
    const branches = (row, below) =>
      letters.map((col) => `(;${row === 'b' ? 'W' : 'B'}[${col}${row}]C[${col}]${below})`).join('');
    const moves = branches('a', branches('b', branches('c', '')));
    const [study] = await load(`(;${moves})`);
    expect(study.nodeCount).toBe(14 + 14 ** 2 + 14 ** 3);
    expect((await download(study)).text.replaceAll('\n', '')).toBe(
      `(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju]GN[Imported study]${moves})`,
    );
  });

  test.each([
    ['(;SZ[19])', 'unsupported_size', '19x19'],
    ['(;AB[hh])', 'has_start', 'start stones'],
    ['(;PL[W])', 'has_start', 'White moves first'],
  ])('%s is no library', async (file, kind, cause) => {
    const reply = await download((await load(file))[0], 'lib');
    expectProblem(reply, 422, 'unrepresentable', { kind, detail: expect.stringContaining(cause) });
    expect(reply.headers['content-disposition']).toBeUndefined();
  });

  test.each([
    ['../a "b"\r\nSet-Cookie: c%41', 'filename=a-b-Set-Cookie-c-41.sgf'],
    ['花月\u202e1', `filename*=UTF-8''${encodeURIComponent('花月-1')}.sgf`],
    ['???', 'filename=study.sgf'],
  ])('the title %j gives a safe file name', async (title, expected) => {
    const [study] = await load('(;)', new URLSearchParams({ title }));
    const { headers } = await download(study);
    expect(headers['content-disposition']).toContain(expected);
    expect(headers['content-type']).toBe('application/x-go-sgf; charset=utf-8');
  });

  test('one export too many is refused, and a finished one frees its place', async () => {
    const [study] = await load('(;B[hh])');
    const { spy, release } = holdCalls(StudyStore.prototype, 'notes');
    const running = Array.from({ length: MAX_STUDY_EXPORTS_AT_ONCE }, () => download(study));
    await untilCalled(spy, MAX_STUDY_EXPORTS_AT_ONCE);
    expectProblem(await download(study), 503, 'unavailable', { kind: 'overloaded' });
    release();
    for (const { status } of await Promise.all(running)) expect(status).toBe(200);
    expect((await download(study)).status).toBe(200);
  });

  test.each([
    ['refused before its first bytes', 1, 409],
    ['cut after them', 2, 'ECONNRESET'],
  ])('the export of a study that is changed meanwhile is %s', async (_, call, expected) => {
    const [study] = await load(passes(1000));
    const { spy, release } = holdCalls(StudyStore.prototype, 'notes', call);
    const outcome = download(study).then(
      ({ status }) => status,
      ({ code }) => code,
    );
    await untilCalled(spy, call);
    await server.put(nodePath(study, 'h8'), { comment: 'New' }, bearer(study.token));
    release();
    expect(await outcome).toBe(expected);
    expect((await download(study)).text).toContain('C[New]');
  });

  test('the file of a study that is deleted meanwhile is cut, not closed', async () => {
    const [study] = await load(passes(1000));
    const { spy, release } = holdCalls(StudyStore.prototype, 'notes', 2);
    const outcome = download(study, 'lib').catch(({ code }) => code);
    await untilCalled(spy, 2);
    await server.delete(`/studies/${study.id}`, bearer(study.token));
    release();
    expect(await outcome).toBe('ECONNRESET');
    expectProblem(await download(study), 404, 'study_not_found');
  });
});
