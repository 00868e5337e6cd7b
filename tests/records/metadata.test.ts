import { describeResult } from '../../src/game/describe-result';
import { ANONYMOUS } from '../../src/game/settings';
import { parseDate, parseManner, parseResult } from '../../src/records/metadata';
import { writeRecord } from '../../src/records/write';
import { COMPUTER, given } from '../game/scenario';
import { judged, read } from './reading';

const STANDARD = { rules: 'standard' };
const gameOf = (file) => judged(file, STANDARD)[0].game;
const copyOf = (game, format) => gameOf(writeRecord(game, format).text);

test.each([
  [
    'black',
    undefined,
    'B+|B+3|1–0|Won by Black|Winner: black|黑胜|白负|白方敗|黒の勝ち|共45手，黑胜|Победа чёрных',
  ],
  ['white', undefined, 'W|0:1|Black lost to White|黑负|後手勝ち|Белые выиграли|черные проиграли'],
  [
    'black',
    'resignation',
    'B+R|B+Resign|White resigns.|白方认输|白方認輸，黑勝|白投了|黒中押し勝ち|Белые сдались',
  ],
  [
    'black',
    'timeout',
    'B+T|B+Time|1-0 (time)|White forfeits on time|白超时|白超時負|黑超时胜|白時間切れ負け|белые просрочили время',
  ],
  [
    'white',
    'forfeit',
    'W+F|W+Forfeit|Black forfeits|黑禁手负|黑方三三禁手|黑棄權|黒反則負け|白不戦勝',
  ],
  ['draw', undefined, '0|Draw|½-½|和棋|平局|引き分け|満局|Ничья'],
  [null, undefined, 'Black did not win|Lost to White|黑马必胜|黑方|黑白胜负未定|和平队|0-0|1-05'],
])('%s, %s: %s', (winner, manner, texts) => {
  for (const text of texts.split('|'))
    expect([text, parseResult(text), parseManner(text)]).toEqual([text, winner, manner]);
});

test.each([
  [
    '2025-03-15',
    '2025-03-15,16|20250315|15 March 2025|Sat, 15-Mar-2025|March 15th, 2025|15.03.2025|3/15/2025|15 марта 2025 г.|２０２５年３月１５日',
  ],
  ['1996-05', '1996-05|1996-05,06|1996.05.??|1996-05-00|1996年5月|May 1996|05/1996'],
  ['1996', '1996|1996,1997|1996.??.??|1996年'],
  [null, '01/02/2025|2025-02-30|2025-13|20251315|2017 CCGC|1024|15 March 25|spring'],
])('the date %s: %s', (date, texts) => {
  for (const text of texts.split('|')) expect([text, parseDate(text)]).toEqual([text, date]);
});

test.each([
  ['(;RE[ask]DT[spring])', ['result_not_understood', 'date_not_understood']],
  ['(;RE[Void]DT[????.??.??])', []],
  ['(;RE[*]DT[ ])', []],
  ['{"moves":[],"info":{"playedAt":"01/02/2025"}}', ['date_not_understood']],
])('%s warns %j', (file, warnings) => {
  expect(read(file, STANDARD)).toMatchObject([{ warnings }]);
});

test('RU[8] states no rules that are played here', () => {
  expect(read('(;RU[8];B[hh])')).toMatchObject([
    { rules: 'freestyle', warnings: ['rules_assumed'] },
  ]);
});

test.each(['sgf', 'rif', 'json'])('a partial date survives %s', (format) => {
  for (const date of ['1996', '1996-05'])
    expect(copyOf(gameOf(`(;DT[${date}];B[hh])`), format).settings.info.playedAt).toBe(date);
});

test.each([
  ['B+Resign', 'resignation', 'Black wins by resignation, according to the record.'],
  ['白超时', 'timeout', 'Black wins on time, according to the record.'],
  ['B+F', 'forfeit', 'Black wins by forfeit, according to the record.'],
  ['B+', undefined, 'Black wins according to the record.'],
])('%s outranks closing passes, and survives an export', (text, manner, sentence) => {
  const game = gameOf(`(;RE[${text}];B[hh];W[];B[];W[])`);
  const result = { winner: 'black', player: 'player1', reason: 'recorded', line: [] };
  expect(describeResult(game.result)).toBe(sentence);
  for (const copy of [game, copyOf(game, 'sgf'), copyOf(game, 'json')]) {
    expect(copy.moves).toHaveLength(4);
    expect(copy.events.at(-1).result).toStrictEqual(manner ? { ...result, manner } : result);
  }
});

test('two passes end the play, and draw a game with no stated winner', () => {
  expect(read('(;RE[W+];B[hh];W[];B[];W[aa])(;B[hh];W[];B[])', STANDARD)).toMatchObject([
    { moves: 'h8 pass pass', winner: 'white', warnings: ['moves_after_end'] },
    { winner: null, reason: 'double_pass' },
  ]);
  expect(copyOf(given({}, 'h8 pass pass').game, 'json').result.reason).toBe('double_pass');
});

test.each(['sgf', 'rif', 'psq'])("%s names the computer's seat", (format) => {
  const { game } = given({ players: { player1: ANONYMOUS, player2: COMPUTER } }, 'h8');
  expect(writeRecord(game, format).text).toContain(`Computer, level ${COMPUTER.computer.level}`);
});

test.each(['White resignation', 'White is the loser', '白方认输了'])(
  '%j is a win for Black',
  (text) => {
    expect(read(`(;RE[${text}];B[hh])`)).toMatchObject([{ winner: 'black' }]);
  },
);
