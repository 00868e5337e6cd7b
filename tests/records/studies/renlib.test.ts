import { encode } from 'iconv-lite';
import { MAX_COMMENT_LENGTH, MAX_NODES } from '../../../src/study/limits';
import { fileOf, HEADER, hex, outline, refusalOf, studiesOf } from './trees';

function read(nodes, hints = {}) {
  const [study] = studiesOf(hex(HEADER, nodes), hints);
  return { lines: outline(study), warnings: study.warnings };
}

function string(text, encoding = 'utf8') {
  const bytes = encode(text, encoding);
  return bytes.toString('hex') + (bytes.length % 2 === 0 ? '0000' : '00');
}

test('nodes come in preorder, with the row in the high nibble', () => {
  expect(read('0000 7880 6980 0000 0140 6840 ef40')).toEqual({
    lines: [[''], ['h8'], ['h8 i9'], ['h8 i9 pass'], ['h8 i9 pass a15'], ['h8 h9'], ['o1']],
    warnings: [],
  });
});

test('the oldest files have no header and no root, and are taken for Renju', () => {
  const [study] = studiesOf(hex('7800 68c0 6940'), { rules: undefined });
  expect(outline(study)).toEqual([[''], ['h8'], ['h8 h9'], ['h8 i9']]);
  expect(study).toMatchObject({ rules: 'renju', size: 15, warnings: ['rules_assumed'] });
});

test.each([
  ['a title and a body', `48 ${string('T\bone\r\ntwo')}`, 'T\none\ntwo'],
  ['a body', `48 ${string('\bBody')}`, 'Body'],
  ['a title', `48 ${string('Title\b')}`, 'Title'],
  ['an old comment of even length', '60 4f6c 64a1', 'Old!'],
  ['an old comment of odd length', '60 5408 e200', 'T\nb'],
  ['an old comment in Swedish', '60 477d e400', 'Gåd'],
])('a comment: %s', (_, rest, comment) =>
  expect(read(`7880 01${rest} 0240`)).toEqual({
    lines: [[''], ['h8'], ['h8 a15', comment], ['b15']],
    warnings: [],
  }),
);

test("board text is a label in the parent's position, and a node that is no move is only that", () => {
  const nodes = `7800 68c9 0001 ${string('why')} ${string('A')} 69c3 0001 ${string('b2')} 7843 0001 ${string('1')}`;
  expect(read(nodes)).toEqual({
    lines: [[''], ['h8', 'h8=1', 'h9=A', 'i9=b2'], ['h8 h9', 'why']],
    warnings: [],
  });
});

test('a line below a node that is no move is kept', () =>
  expect(read('7802 6840').lines).toEqual([[''], ['h8'], ['h8 h9']]));

test('one guess of the encoding serves all the strings', () => {
  const long = 'Лучший ход в этой позиции, белые проигрывают';
  const nodes = `7808 ${string(`Ход\b${long}`, 'cp1251')} 6841 0001 ${string('Я', 'cp1251')}`;
  const lines = [[''], ['h8', `Ход\n${long}`, 'h9=Я'], ['h8 h9']];
  expect(read(nodes)).toEqual({ lines, warnings: ['encoding_guessed'] });
  expect(read(nodes, { encoding: 'windows-1251' })).toEqual({ lines, warnings: [] });
});

test.each([
  ['no last 40', '7800 6800', []],
  ['an odd byte', '7800 6840 0a', []],
  ['a root with no sibling', '0080 7800 6840', []],
  ['a first move with no sibling', '7880 6840', []],
  ['equal branches', '78c0 7800 6840', []],
  ['marks', '7804 6850', ['marks_dropped']],
  ['an occupied point', '7800 7880 0140 6840', ['branch_dropped']],
  ['a missing sibling', '7800 68c0', ['file_cut_off']],
  ['missing extension bytes', '7800 6841', ['file_cut_off']],
  ['more after the end', '7800 6840 0000 0000', ['bytes_after_end']],
])('a file with %s', (_, nodes, warnings) =>
  expect(read(nodes)).toEqual({ lines: [[''], ['h8'], ['h8 h9']], warnings }),
);

test.each([
  [hex(HEADER, '7800 7040'), 'broken_syntax', 'Byte 22'],
  [hex(HEADER, 'f140'), 'broken_syntax', 'not on the board'],
  [hex(HEADER).subarray(0, 12), 'cut_off', 'before its first node'],
  [hex(HEADER, '78'), 'cut_off', '--data-binary'],
  ['x marks the spot', 'no_tree', 'another kind of file'],
  ['x', 'no_tree', 'another kind of file'],
  [hex(HEADER, '7848', string('x'.repeat(MAX_COMMENT_LENGTH + 1))), 'comment', 'Byte 20'],
])('refusal %#: $1', (file, kind, cause) =>
  expect(refusalOf(file)).toMatchObject({ kind, message: expect.stringContaining(cause) }),
);

test('a line of passes past the limit on nodes is refused', () => {
  const file = Buffer.concat([hex(HEADER), Buffer.alloc(2 * (MAX_NODES + 2))]);
  expect(refusalOf(file)).toMatchObject({
    kind: 'nodes',
    message: expect.stringContaining(`Byte ${file.length - 2}.`),
  });
});

test('an export is laid out as RenLib lays it out', () => {
  const [study] = studiesOf('(;B[hh]C[a\nb]LB[hg:A][aa:bc](;W[hg])(;W[]))');
  expect(fileOf(study, 'lib')).toEqual(
    hex(HEADER, '0000 7808 08610d0a6200 01c3 0001 62630000 68c1 0001 4100 0040'),
  );
});
