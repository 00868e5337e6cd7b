import { failure, GAME, psqOf, read } from './reading';

const OVERLINE = 'a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1';
/** Black's last stone makes two threes. */
const FOUL = 'h8 a1 i8 c1 j9 e1 j10 g1 j8';

test('the file outranks the query, and the query the assumption', () => {
  const query = { rules: 'caro', size: 19 };
  expect(read('(;RU[Standard]SZ[9];B[aa])', query)).toMatchObject([
    { rules: 'standard', moves: 'a9', warnings: [] },
  ]);
  expect(read('(;B[aa])', query)).toMatchObject([{ rules: 'caro', moves: 'a19', warnings: [] }]);
  expect(read('(;B[aa])')).toMatchObject([
    { rules: 'freestyle', moves: 'a15', warnings: ['rules_assumed'] },
  ]);
});

test.each([
  [`${GAME} 0-1`, 'freestyle', { winner: 'black', reason: 'five', warnings: ['result_differs'] }],
  [`${GAME} a1 a2`, 'freestyle', { moves: GAME, warnings: ['moves_after_end'] }],
  [`${OVERLINE} o1`, undefined, failure('?rules=')],
  [`${OVERLINE} o1`, 'standard', { moves: `${OVERLINE} o1`, reason: 'unknown', warnings: [] }],
  [FOUL, 'renju', { winner: 'white', reason: 'forbidden_move', warnings: [] }],
  [
    `${FOUL} 1-0`,
    'renju',
    { winner: 'black', reason: 'recorded', warnings: ['played_past_forbidden'] },
  ],
  [`${FOUL} o1`, 'renju', { moves: `${FOUL} o1`, warnings: ['played_past_forbidden'] }],
  ['h8 t1', 'renju', failure('size 15 only')],
  ['h8 h8', 'caro', { code: 'occupied', ...failure('Move 2') }],
])('%s under %s', (file, rules, facts) => {
  expect(read(file, { rules })).toMatchObject([facts]);
});

test('a psq that stops short of the forbidden stone has no result', () => {
  expect(read(psqOf(['8,8', '9,9']))).toMatchObject([{ winner: null, reason: 'unknown' }]);
});

test('names are cut to the length that the API takes, and lose their NULs', () => {
  expect(read(`(;PB[${'😀'.repeat(101)}]PW[a\0b])`)).toMatchObject([
    { black: `${'😀'.repeat(99)}…`, white: 'a\ufffdb' },
  ]);
});
