import { MAX_NODE_BODY_BYTES } from '../../../src/http/studies/limits';
import { allPoints, makePoint } from '../../../src/rules/point';
import {
  MAX_COMMENT_LENGTH,
  MAX_DEPTH,
  MAX_LABEL_LENGTH,
  MAX_NODES,
} from '../../../src/study/limits';
import { expectProblem } from '../../support/client';
import { withRows } from '../../support/rows';
import { useServer } from '../../support/server';
import { childrenOf, newStudy, nodePath } from '../../support/studies';

const server = useServer();
const EVERY_POINT = allPoints(26).map((point) => makePoint(point, 26));

test('a line is made with the nodes on its way, and every node counts those below it', async () => {
  const study = await newStudy(server, { size: 5 });
  const labels = [{ point: 'a1', text: '甲' }];
  const made = await study.put('C3 pass b4', { comment: 'Solid', labels });
  expect(made.body).toEqual({
    moves: ['c3', 'pass', 'b4'],
    board: ['.....', '.X...', '..X..', '.....', '.....'],
    forbidden: [],
    toMove: 'white',
    comment: 'Solid',
    labels,
    children: [],
    version: 1,
  });
  expect(await study.node('c3 pass b4')).toEqual(made.body);
  await study.put('c3 e1 a5 a4');
  expect((await study.node('c3')).children).toEqual([
    { point: 'pass', row: null, col: null, nodeCount: 2 },
    { point: 'e1', row: 5, col: 5, nodeCount: 3 },
  ]);
  expect(childrenOf(await server.read(`${study.path}/node`))).toBe('c3:6');
  expect(await study.read()).toMatchObject({ nodeCount: 6, version: 2 });
});

test.each(['', 'h8'])(
  'at "%s", a field that is left out is kept, and an empty one is cleared',
  async (moves) => {
    const study = await newStudy(server);
    const labels = [{ point: 'h8', text: 'A' }];
    const after = async (edit) => {
      const { comment, labels } = (await study.put(moves, edit)).body;
      return [comment, labels];
    };
    expect(await after({ comment: '2026-01-01' })).toEqual(['2026-01-01', []]);
    expect(await after({ labels })).toEqual(['2026-01-01', labels]);
    expect(await after({ main: true })).toEqual(['2026-01-01', labels]);
    expect(await after({ comment: null })).toEqual([null, labels]);
    expect(await after({ comment: ' \'";\r\n', labels: [] })).toEqual([' \'";\r\n', []]);
    expect(await after({ comment: '' })).toEqual([null, []]);
  },
);

test('`main` moves a node before its siblings, which keep their order', async () => {
  const study = await newStudy(server);
  for (const move of ['c1', 'a1', 'b1']) await study.put(move);
  const after = async (moves, main) => {
    await study.put(moves, { main });
    return childrenOf(await study.node()).replace(/:\d/g, '');
  };
  expect(await after('b1', false)).toBe('c1 a1 b1');
  expect(await after('b1', true)).toBe('b1 c1 a1');
  expect(await after('a1', true)).toBe('a1 b1 c1');
  expect(await after('d1', undefined)).toBe('a1 b1 c1 d1');
  expect(await after('b1 h8', true)).toBe('a1 b1 c1 d1');
  expect(await after('e1', true)).toBe('e1 a1 b1 c1 d1');
});

test('a deleted branch is gone with its notes, also when its first move is played again', async () => {
  const study = await newStudy(server);
  await study.put('h8 h9 i9', { comment: 'Old' });
  await study.put('h8 h9', { comment: 'Old' });
  await study.put('h8 i9');
  const { status, headers } = await study.cut('h8 h9');
  expect([status, headers.etag]).toEqual([204, '"4"']);
  expect(childrenOf(await study.node())).toBe('h8:2');
  expectProblem(await study.cut('h8 h9'), 404, 'node_not_found');
  expect((await study.put('h8 h9')).body).toMatchObject({ comment: null, children: [] });
  expectProblem(await server.get(nodePath(study, 'h8 h9 i9')), 404, 'node_not_found');
  expect(await study.read()).toMatchObject({ nodeCount: 3, version: 5 });
});

test('forbidden points are shown for Black, from any start, and may be played', async () => {
  const start = { black: ['g8', 'i8', 'h7', 'h9'], white: ['a15'], toMove: 'white' };
  const study = await newStudy(server, { rules: 'renju', start });
  expect(await study.node()).toMatchObject({ toMove: 'white', forbidden: [] });
  expect((await study.put('b15')).body.forbidden).toEqual([
    { point: 'h8', row: 8, col: 8, reason: 'double_three' },
  ]);
  const { board } = (await study.put('b15 h8 c15 f8 d15 e8 e15')).body;
  expect([board[0], board[7]]).toEqual(['OOOOO..........', '....XXXXX......']);
  expectProblem(await study.put('a15'), 422, 'occupied', { moveNumber: 1, color: 'white' });
});

test.each([
  ['a1 a2 a1', {}, 422, 'occupied'],
  ['a1 p1', {}, 422, 'out_of_bounds'],
  ['a1 h', {}, 400, 'invalid_request'],
  ['a1', { labels: [{ point: 'a16', text: 'A' }] }, 422, 'out_of_bounds'],
  ['a1', { labels: ['a1', 'A01'].map((point) => ({ point, text: 'A' })) }, 400, 'invalid_request'],
  ['a1', { labels: [{ point: 'a1', text: '' }] }, 400, 'invalid_request'],
  ['a1', { comment: 'a\0' }, 400, 'invalid_request'],
  ['a1', { comment: '\ud83d' }, 400, 'invalid_request'],
  ['a1', { coment: 'typo' }, 400, 'invalid_request'],
])('putting %s with %j is refused, and changes nothing', async (moves, body, status, code) => {
  const study = await newStudy(server);
  expectProblem(await study.put(moves, body), status, code);
  expect(await study.node()).toMatchObject({ version: 0, children: [] });
});

test('the root cannot be deleted', async () => {
  const study = await newStudy(server);
  expectProblem(await study.cut(''), 400, 'invalid_request');
  expectProblem(await server.delete(`${study.path}/node`, study.as), 400, 'invalid_request');
});

test('the longest notes fit in a request, even as escaped emoji', async () => {
  const study = await newStudy(server, { size: 26 });
  const notes = {
    comment: '😀'.repeat(MAX_COMMENT_LENGTH),
    labels: EVERY_POINT.map((point) => ({ point, text: '😀'.repeat(MAX_LABEL_LENGTH) })),
  };
  await study.put('a1', JSON.stringify(notes, null, 4).replaceAll('😀', '\\ud83d\\ude00'));
  expect(await study.node('a1')).toMatchObject(notes);
  expectProblem(await study.put('a1', { comment: `${notes.comment}!` }), 400, 'invalid_request');
  expectProblem(
    await study.put('a1', ' '.repeat(MAX_NODE_BODY_BYTES + 1)),
    413,
    'payload_too_large',
  );
});

test('the deepest line can be made, read and cut', async () => {
  const study = await newStudy(server, { size: 26 });
  const line = EVERY_POINT.map((point) => `pass ${point}`).join(' ');
  await study.put(line, { comment: 'Full' });
  expect(await study.node(line)).toMatchObject({
    comment: 'Full',
    board: Array(26).fill('O'.repeat(26)),
  });
  expectProblem(await study.put(`${line} pass`), 400, 'invalid_request');
  await study.cut(line);
  expect(childrenOf(await study.node())).toBe(`pass:${MAX_DEPTH - 1}`);
});

test('a full study takes notes, but no more moves', async () => {
  const study = await newStudy(server);
  await withRows(server, (tx) =>
    tx.study.update({ where: { id: study.id }, data: { nodeCount: MAX_NODES - 2 } }),
  );
  const full = { kind: 'study_full', limit: MAX_NODES };
  expectProblem(await study.put('a1 a2 a3'), 409, 'action_not_allowed', full);
  expect((await study.put('a1 a2')).body.version).toBe(1);
  expectProblem(await study.put('b1'), 409, 'action_not_allowed', full);
  expect((await study.put('a1', { comment: 'Still' })).status).toBe(200);
  await study.cut('a1 a2');
  expect((await study.put('b1')).status).toBe(200);
});

test("a study's numbers do not run past 32 bits", async () => {
  const study = await newStudy(server);
  await withRows(server, (tx) =>
    tx.study.update({ where: { id: study.id }, data: { lastNumber: 2 ** 31 - 2 } }),
  );
  expect((await study.put('a1', { comment: 'Last' })).body.comment).toBe('Last');
  expectProblem(await study.put('a2'), 409, 'action_not_allowed', { kind: 'study_full' });
});
