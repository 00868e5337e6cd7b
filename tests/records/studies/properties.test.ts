import fc from 'fast-check';
import { orRefusal, Refusal } from '../../../src/errors/refusal';
import { ROOT } from '../../../src/study/tree';
import { EMPTY_BOARD, TreeBuilder } from '../../../src/study/tree-builder';
import { fileOf, HEADER, hex, outline, studiesOf } from './trees';

// Many of these files are refused, and gathering each refusal's stack would take most of the time.
Error.stackTraceLimit = 0;

const RUNS = { seed: 20261229, numRuns: Number(process.env.RUNS ?? 200) };
const PIECES = [
  ...'[]()\\:; \t\n\r\b\x1b\ufeff\ufffdaé花Ё😀',
  ...['\r\n', '(;B[hh])', '\n(;GM[4]', '];W[', 'CA[gbk]', 'enLib', 'PK'],
];

const anyText = (maxLength) =>
  fc.string({
    unit: fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...PIECES) },
      fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }).filter((text) => text !== '\0'),
    ),
    minLength: 1,
    maxLength,
  });
const anyPoint = fc.record({ row: fc.constantFrom(1, 8, 15), col: fc.constantFrom(1, 8, 15) });
const anyLine = fc.record({
  moves: fc.array(fc.option(anyPoint), { maxLength: 5 }),
  comment: fc.option(anyText(10)),
  labels: fc.array(fc.record({ point: anyPoint, text: anyText(3) }), { maxLength: 3 }),
});
const anySetup = fc
  .tuple(fc.uniqueArray(fc.integer({ min: 1, max: 15 })), fc.constantFrom('black', 'white'))
  .map(([columns, toMove]) => {
    const stones = columns.map((col) => ({ row: 8, col }));
    return { black: stones.slice(2), white: stones.slice(0, 2), toMove };
  });

function studyOf(setup, lines) {
  const builder = new TreeBuilder(setup);
  for (const { moves, comment, labels } of lines) {
    for (const move of moves) builder.play(move);
    if (comment) builder.addComment(comment);
    for (const label of labels) builder.addLabel(label);
    builder.returnTo(ROOT);
  }
  return { title: null, rules: 'renju', size: 15, setup, tree: builder.tree, notes: builder.notes };
}

function expectToReadBack(study, format) {
  const copies = studiesOf(fileOf(study, format));
  expect(copies).toMatchObject([{ setup: study.setup, warnings: [] }]);
  expect(outline(copies[0])).toEqual(outline(study));
}

test.each([
  ['sgf', anySetup],
  ['lib', fc.constant(EMPTY_BOARD)],
])('any study reads back the same as %s', (format, setups) => {
  const property = fc.property(setups, fc.array(anyLine), (setup, lines) =>
    expectToReadBack(studyOf(setup, lines), format),
  );
  fc.assert(property, RUNS);
});

const anyEdit = fc.record({
  at: fc.noBias(fc.nat(10_000)),
  removed: fc.constantFrom(0, 1, 1, 2, 2, 7),
  added: fc.uint8Array({ maxLength: 2 }),
});

function edit(file, { at, removed, added }) {
  const start = at % (file.length + 1);
  return Buffer.concat([file.subarray(0, start), added, file.subarray(start + removed)]);
}

const damaged = (format) =>
  fc
    .tuple(fc.array(anyLine), fc.array(anyEdit, { maxLength: 4 }))
    .map(([lines, edits]) => edits.reduce(edit, fileOf(studyOf(EMPTY_BOARD, lines), format)));
const noise = (start) =>
  fc.uint8Array({ maxLength: 60 }).map((bytes) => Buffer.concat([hex(start), bytes]));

test.each([
  ['a damaged library', damaged('lib')],
  ['a damaged SGF', damaged('sgf')],
  ['noise after a header', noise(HEADER)],
  ['noise without a header', noise('78')],
])('%s gives a refusal, or a study that can be exported', (_, files) => {
  let readable = 0;
  const property = fc.property(files, (file) => {
    const studies = orRefusal(() => studiesOf(file));
    if (studies instanceof Refusal) return expect(studies.code).toBe('unreadable_record');
    readable++;
    for (const study of studies) expectToReadBack(study, 'sgf');
  });
  fc.assert(property, RUNS);
  expect(readable).toBeGreaterThan(0);
});
