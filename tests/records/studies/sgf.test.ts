import { encode } from 'iconv-lite';
import { MAX_TREES_PER_FILE } from '../../../src/records/studies/study-file';
import { makePoint } from '../../../src/rules/point';
import { MAX_STUDY_FILE_BYTES } from '../../../src/service/studies/imports';
import { MAX_COMMENT_LENGTH, MAX_LABEL_LENGTH, MAX_NODES } from '../../../src/study/limits';
import { fileOf, hex, outline, refusalOf, studiesOf } from './trees';

function read(file, hints = {}) {
  const [study] = studiesOf(file, hints);
  return { lines: outline(study), warnings: study.warnings };
}

test('equal branches are merged, and their comments and labels joined', () => {
  const file =
    '(;C[Root];B[hh]LB[hg:A](;W[hg]C[one];B[aa])(;W[ig])(;C[two]W[hg]LB[aa:x:y];B[];)(;W[ig]C[same])(;W[ig]C[same]))';
  expect(read(file)).toEqual({
    lines: [
      ['', 'Root'],
      ['h8', 'h9=A'],
      ['h8 h9', 'one\n\ntwo', 'a15=x:y'],
      ['h8 h9 a15'],
      ['h8 h9 pass'],
      ['h8 i9', 'same'],
    ],
    warnings: [],
  });
});

test('a comment that several equal branches repeat is kept once', () => {
  const branches = [...'abbac'].map((comment) => `(;B[hh]C[${comment}])`);
  expect(read(`(;${branches.join('')})`).lines[1]).toEqual(['h8', 'a\n\nb\n\nc']);
});

test('a stone of the wrong colour gets a pass before it', () => {
  const { lines } = read('(;W[hh];W[aa]C[again])');
  expect(lines.at(-1)).toEqual(['pass h8 pass a15', 'again']);
});

test('a branch onto an occupied point is dropped with all below it', () => {
  expect(read('(;B[hh](;B[hh]C[gone](;W[aa])(;W[bb]LB[cc:A]))(;W[aa]))')).toEqual({
    lines: [[''], ['h8'], ['h8 a15']],
    warnings: ['branch_dropped'],
  });
});

test.each([
  ['(;AB[aa:ba]AW[cc]PL[B])', ['a15 b15', 'c13', 'black']],
  ['(;AB[aa][bb]AW[cc])', ['a15 b14', 'c13', 'white']],
  ['(;SZ[15];AB[aa][bb];AE[aa](;B[hh])(;B[ii]))', ['b14', '', 'black']],
  ['(;AW[aa];W[hh])', ['', 'a15', 'white']],
  ['(;PL[W];W[hh])', ['', '', 'white']],
])('the start of %s', (file, expected) => {
  const [{ setup, warnings }] = studiesOf(file);
  const points = (stones) => stones.map((point) => makePoint(point, 15)).join(' ');
  expect([points(setup.black), points(setup.white), setup.toMove]).toEqual(expected);
  expect(warnings).toEqual([]);
});

test.each([
  ['(;AB[hh];W[hh])', ['branch_dropped']],
  ['(;B[hh](;AW[aa];W[bb]))', ['branch_dropped', 'setup_dropped']],
  ['(;B[hh]TR[hh])', ['marks_dropped']],
  ['(;B[hh]TE[])', ['marks_dropped']],
  ['(;PB[Ann];B[hh])', ['properties_dropped']],
  ['(;B[hh];SZ[19])', ['properties_dropped']],
  ['(;LB[zz:A])', ['label_dropped']],
  ['(;LB[hh])', ['label_dropped']],
  ['(;LB[hh:A][hh:B])', ['label_dropped']],
  [`(;LB[hh:${'😀'.repeat(MAX_LABEL_LENGTH + 1)}])`, ['label_shortened']],
  [`(;LB[hh:${'😀'.repeat(MAX_LABEL_LENGTH)}])`, []],
  ['(;FF[4]CA[UTF-8]AP[Some:1]PB[]C[]LB[hh:A][hh:A])', []],
])('%s warns of %j', (file, warnings) => expect(read(file).warnings).toEqual(warnings));

test('each tree has its own title, size and rules', () => {
  const file =
    'xy (notes) on row b[2] (;GN[ Two\nlines ]RU[Caro]SZ[19];B[ss])\n(;B[hh])(;SZ[20];B[tt]) end)';
  expect(studiesOf(file)).toMatchObject([
    { title: 'Two lines', rules: 'caro', size: 19, warnings: [] },
    { title: null, rules: 'renju', size: 15, warnings: [] },
    { rules: 'freestyle', size: 20, warnings: ['rules_assumed'] },
  ]);
  expect(studiesOf('(;B[ss])', { rules: undefined, size: 19 })).toMatchObject([
    { rules: 'freestyle', size: 19, warnings: ['rules_assumed'] },
  ]);
});

describe('text', () => {
  const comment = '花月是必胜开局，白棋很难防守。\n第二行';
  const text = `(;B[hh]\nC[${comment}])\n`;

  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n'), {}, []],
    ['CR', text.replaceAll('\n', '\r'), {}, []],
    ['a BOM', `\ufeff${text}`, {}, []],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le'), {}, []],
    ['GBK', encode(text, 'gbk'), {}, ['encoding_guessed']],
    ['named GBK', encode(text, 'gbk'), { encoding: 'gbk' }, []],
  ])('with %s', (_, file, hints, warnings) =>
    expect(read(file, hints)).toEqual({ lines: [[''], ['h8', comment]], warnings }),
  );

  test('a legacy encoding that a control character hides is not misread in silence', () =>
    expect(read(encode('(;C[花月\b必胜])', 'gbk')).warnings).toEqual(['encoding_guessed']));

  test('NUL is replaced', () => expect(read('(;C[a\0b])').lines).toEqual([['', 'a\uFFFDb']]));
});

test.each([
  ['', 'empty_file', 'empty'],
  ['Dear diary', 'no_tree', 'SGF or RenLib'],
  [hex('89504e470d0a1a0a0000000d49484452'), 'image', 'image'],
  ['(;B[hh])\n(;B[hh]\n;W[aa]', 'cut_off', 'line 3: the tree from line 2'],
  ['(;B[hh]C[no end', 'cut_off', 'a value of C'],
  ['(;B[hh]);W[aa])', 'broken_syntax', 'outside'],
  ['(;B[hh]);C[why]W[aa])', 'broken_syntax', 'outside'],
  ['(;B[hh])W[aa])', 'broken_syntax', 'outside'],
  ['B[hh](;W[aa])', 'broken_syntax', 'outside'],
  ['(;B[hh]C[a]b])', 'broken_syntax', 'after C'],
  ['(;B[hh]\n;W[ss])', 'not_a_move', 'Line 2. W "ss" is off the 15x15 board'],
  ['(;AB[h8])', 'not_a_move', 'not an SGF point'],
  ['(;GM[3];B[hh])', 'other_game', 'GM'],
  ['(;SZ[40];B[hh])', 'unsupported_size', '40x40'],
])('%j is refused as %s', (file, kind, cause) =>
  expect(refusalOf(file)).toMatchObject({
    code: 'unreadable_record',
    kind,
    message: expect.stringContaining(cause),
  }),
);

describe('limits', () => {
  test.each(['x', '😀', '\r\n'])('a comment of %j', (character) => {
    const file = (length) => `(;B[hh]\nC[${character.repeat(length)}])`;
    expect([...read(file(MAX_COMMENT_LENGTH)).lines[1][1]]).toHaveLength(MAX_COMMENT_LENGTH);
    for (const length of [MAX_COMMENT_LENGTH + 1, 3 * MAX_COMMENT_LENGTH])
      expect(refusalOf(file(length))).toMatchObject({ kind: 'comment', lineNumber: 2 });
  });

  test('joined comments', () => {
    const branches = [...'abc'].map((letter) => `(;B[hh]C[${letter.repeat(7000)}])`);
    expect(refusalOf(`(;${branches.join('')})`).message).toMatch(/when joined/);
  });

  test('trees in a file', () => {
    expect(studiesOf('(;B[hh])'.repeat(MAX_TREES_PER_FILE))).toHaveLength(MAX_TREES_PER_FILE);
    expect(refusalOf('(;B[hh])'.repeat(MAX_TREES_PER_FILE + 1)).kind).toBe('trees');
  });

  test('a million nested parentheses', () => {
    const file = `(;B[hh]${'('.repeat(1e6)};W[aa]${')'.repeat(1e6)}(;W[bb]))`;
    expect(read(file).lines).toEqual([[''], ['h8'], ['h8 a15'], ['h8 b14']]);
    expect(refusalOf(`(;${'('.repeat(2e6 + 1)}`).kind).toBe('too_deep');
  });

  test.each(['sgf', 'lib'])(
    'a deep line that branches at every move reads back as %s',
    (format) => {
      const depth = 20_000;
      const file = `(;${'(;B[](;W[]'.repeat(depth / 2)}${')(;W[aa]))(;B[aa])'.repeat(depth / 2)})`;
      const written = fileOf(studiesOf(file)[0], format);
      const [copy] = studiesOf(written);
      expect([copy.tree.nodeCount, copy.warnings]).toEqual([2 * depth, []]);
      expect(fileOf(copy, format).equals(written)).toBe(true);
    },
  );
});

test.each(['sgf', 'lib'])('the largest study without notes fits in an import as %s', (format) => {
  // A move takes most room if it is a stone and has a variation of its own. Here all do.
  const below = (depth) =>
    [...'ab']
      .map(
        (col) =>
          `(;${'BW'[depth % 2]}[${col}${'abcdefghij'[depth]}]${depth < 9 ? below(depth + 1) : ''})`,
      )
      .join('');
  const [study] = studiesOf(`(;${below(0)})`);
  expect(study.tree.nodeCount).toBe(2046);
  const bytesPerNode = fileOf(study, format).length / study.tree.nodeCount;
  expect(bytesPerNode * MAX_NODES).toBeLessThan(MAX_STUDY_FILE_BYTES);
});

test('an export is plain SGF', () => {
  const [study] = studiesOf('(;GN[A \\] B]AB[aa]PL[W];W[hh]C[x]LB[bb:1:2](;B[cb];W[])(;B[bc]))');
  expect(fileOf(study, 'sgf').toString()).toBe(
    '(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju]GN[A \\] B]AB[aa]PL[W]\n;W[hh]C[x]LB[bb:1\\:2](;B[cb];W[])(;B[bc]))\n',
  );
});
