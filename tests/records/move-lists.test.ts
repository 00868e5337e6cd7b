/** Move lists as people type and paste them. */
import { failure, GAME, read } from './reading';

const moves = 'h8 i9 j10';
const warningsOf = (file) => read(file, { rules: 'freestyle' }).map(({ warnings }) => warnings);

describe.each([
  'H8、I9、J10',
  'H8，I9，J10。',
  '棋谱：H8；I9；J10',
  '黑1 H8 白2 I9 黑3 J10',
  '黑1H8白2I9黑3J10',
  '黑方：H8\n白方：I9\n黑方：J10',
  '黑：H8 白：I9 黑：J10',
  '第1手 黑 H8\n第2手 白 I9\n第3手 黑 J10',
  '第一手：H8，第二手：I9，第三手：J10',
  '1、h8 2、i9 3、j10',
  '(1) h8 (2) i9 (3) j10',
  '①h8②i9③j10',
  '❶h8 ②i9 ❸j10',
  '#1 h8 #2 i9 #3 j10',
  'Move 1: h8\nMove 2: i9\nMove 3: j10',
  'h8(1) i9(2) j10(3)',
  'h8（黑） i9（白） j10（黑）',
  '1. Black: H8\n2. White: I9\n3. Black: J10',
  'B h8 W i9 B j10',
  'B:h8, W:i9, B:j10',
  'B[h8] W[i9] B[j10]',
  'B1 h8 W2 i9 B3 j10',
  '●h8 ○i9 ●j10',
  'H8. I9. J10.',
  'moves = ["h8", "i9", "j10"]',
  '黑先：h8 i9 j10',
  '[A1]\nh8 i9 j10',
  'A1:\nh8 i9 j10',
  '<A1>\nh8 i9 j10',
  '<h1>Games</h1>\nh8 i9 j10',
  '(c) 2025 A1\nh8 i9 j10',
  '2025/03/01 A1\nh8 i9 j10\n[2025] B2',
  '\nD4 (Kagetsu)\nh8 i9 j10',
  '\nD4（花月）\n1. h8 i9 2. j10',
  '<h8> <i9> <j10>',
  '〈H8〉〔I9〕＜J10＞',
  'h8 i9 j10 End',
  'H8 I9 J10 结束',
  '(h8)\n(i9)\n(j10)',
  'Black: h8\nWhite: i9\nBlack: j10\nNext: White',
  'h8->i9->j10',
  'h8 --> i9 --> j10',
  'h8→i9⇒j10',
  'h8 | i9 / j10',
  '["h8","i9","j10"]',
  "[\n  'h8',\n  'i9',\n  'j10'\n]",
  '【H8】【I9】【J10】',
  '“h8 i9 j10”',
  '* h8\n* i9\n* j10',
])('%j', (text) => {
  test.each([
    ['as it is', text],
    ['with a BOM and CRLF', `\ufeff${text}\n`.replaceAll('\n', '\r\n')],
    ['under a title', `Club night, round 3\nhttps://example.org/games/a1\n\n${text}`],
  ])('%s', (_, file) => {
    expect(read(file)).toMatchObject([{ moves, reason: 'unknown', warnings: ['rules_assumed'] }]);
  });
});

test.each([
  ['H8 I9 J10 黑胜', 'black', 'recorded'],
  ['h8i9j10白胜。', 'white', 'recorded'],
  ['h8 i9 j10 (Black wins)', 'black', 'recorded'],
  ['h8 i9 j10\nWhite resigns.', 'black', 'recorded'],
  ['h8 i9 j10\n结果：和棋', null, 'recorded'],
  ['h8 i9 j10 resign\n1-0', 'black', 'recorded'],
  ['Black H8, White I9, Black J10. Black wins!', 'black', 'recorded'],
  ['h8 i9 j10\n白方认输了', 'black', 'recorded'],
  ['h8 i9 j10 0:1', 'white', 'recorded'],
  ['h8 i9 j10 W+R', 'white', 'recorded'],
  ['h8 i9 j10 resign', null, 'unknown'],
])('%j closes with a result', (file, winner, reason) => {
  expect(read(file)).toMatchObject([{ moves, winner, reason }]);
});

test('a result that is the title of a game is not given to the game above it', () => {
  expect(read('Black wins\nh8 i9\nWhite wins\na1 b2')).toMatchObject([
    { moves: 'h8 i9', winner: null },
    { moves: 'a1 b2', winner: null },
  ]);
});

test.each([
  'h8 i9 (better was j9) j10',
  'h8 {the centre} i9 j10',
  'h8 (the centre)\ni9\nj10',
  'h8 i9 j10\nBlack wins because White left',
  'h8 i9 j10\n黑方五连获胜，精彩',
  'H8 I9（好棋） J10',
  'h8 i9 j10 // not (a1)',
  'h8 i9 j10 1-0 in the last round',
  '1. h8 i9\nWhite thought for a long time.\n2. j10',
  '黑1 H8\n开局\n白2 I9\n黑3 J10',
  'https://example.org/#/a1b2\nh8 i9 j10',
])('%j warns that it drops text', (file) => {
  expect(read(file, { rules: 'freestyle' })).toMatchObject([
    { moves, warnings: ['comments_dropped'] },
  ]);
});

test.each([
  ['黑 H8 黑 I9 白 J10', "Move 2 is white's"],
  ['White: h8\nBlack: i9', "Move 1 is black's"],
  ['黑1 H8 白2 I9 黑5 J10', 'a move is missing'],
  ['Black: h8\nWhite: i\nBlack: j10', 'Move 2: "i"'],
  ['Black: h8\nWhite: i9\nBlack:', 'Move 3'],
  ['1. h8 i92. j10', 'Move 2'],
  ['h8 i9 b j10', 'Move 3: "b"'],
  ['h8 i9 j10 white -- a1', 'Move 4: "white"'],
  ['H8、II9、J10', 'Move 2: "ii9"'],
  ['["h8","oops","j10"]', 'Move 2: "oops"'],
  ['h8 i9 (j9 k10) j10', 'Move 3: "(j9 k10)"'],
  ['[h8 i9 j10] [a1 b2 c3]', 'Move 4'],
  ['h8 i9 resign j10', 'Move 3'],
  ['黑：h8 j10\n白：i9 k11', 'listed apart'],
])('%j is reported', (file, cause) => {
  expect(read(file)).toMatchObject([failure(cause)]);
});

test.each(['\n', '\n\n'])('unspaced lists of uneven length are a game each', (end) => {
  expect(read(['c3d5e6', 'j9i9h8i8l6k7g9', 'm3n5n7o8'].join(end))).toMatchObject([
    { moves: 'c3 d5 e6' },
    { moves: 'j9 i9 h8 i8 l6 k7 g9' },
    { moves: 'm3 n5 n7 o8' },
  ]);
});

test.each([
  'h8i9j10i8i10h10\nj8j9k9g11l8g9m7\ni11n6',
  'h8i9j10i8i10h10\nj8j9k9g11l8g9\nm7i11n6',
  'h8i9j10i8\ni10h10j8j9k9g11l8g9m7i11\nn6',
  'h8 i9 j10\ni8 i10 h10 j8 j9 k9 g11\nl8 g9 m7 i11 n6',
])('%j is joined on a guess', (file) => {
  expect(read(file, { rules: 'freestyle' })).toMatchObject([
    { moves: GAME, warnings: ['lines_joined'] },
  ]);
});

test.each(['1. h8 i9\n2. j10', '1. h8 i9 2.\nj10 k11', 'h8\ni9\nj10', 'h8 i9 j10\n1-0'])(
  '%j is no guess',
  (file) => {
    expect(warningsOf(file)).toEqual([[]]);
  },
);
