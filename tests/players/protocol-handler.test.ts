import { engineFor } from '../../src/players/engines';
import { seededRandom } from '../../src/engine/random';
import { ProtocolHandler } from '../../src/players/gomocup/protocol-handler';
import { parseRuleCode, RULE_CODES } from '../../src/rules/rule-codes';
import { LEVELS } from '../../src/players/levels';
import * as timeUse from '../../src/players/time-use';
import { SEED } from '../rules/positions';
import { bounded } from './searchers';

jest.mock('../../src/players/time-use', () => ({ thinkingTime: jest.fn(() => Infinity) }));

const POINT = expect.stringMatching(/^\d+,\d+$/);
const error = (text) => expect.stringMatching(new RegExp(`^ERROR .*${text}`));

/** Gives a function that sends lines, and gives the answers. */
function listener(...first) {
  const handler = new ProtocolHandler(bounded(LEVELS.at(-1), 200), seededRandom(SEED), '1.2.3');
  const tell = (...lines) =>
    lines
      .flat()
      .map((line) => handler.handleLine(line))
      .filter((answer) => answer !== null);
  tell(...first);
  return tell;
}

const board = (stones) => ['BOARD', ...stones.split(' '), 'DONE'];

test('it plays from BEGIN and TURN, and starts afresh at RESTART', () => {
  const tell = listener();
  expect(tell('START 15', 'BEGIN', 'TURN 0,0')).toEqual(['OK', '7,7', POINT]);
  expect(tell('RESTART', 'TURN 7,7')).toEqual(['OK', POINT]);
  expect(tell('RECTSTART 9,9', 'BEGIN')).toEqual(['OK', '4,4']);
  expect(tell('START 11 11', 'BEGIN')).toEqual(['OK', '5,5']);
});

test('PLAY puts its own stone down, and repeats the point', () => {
  const tell = listener('START 15');
  expect(tell('PLAY 3,4', 'TURN 3,4')).toEqual(['3,4', error('occupied')]);
});

test('START readies the engine of every rule, so that no turn has to build one', () => {
  const tell = listener('START 15');
  const built = jest.spyOn(WebAssembly, 'Instance');
  built.mockImplementation(() => {
    throw new Error('A board was built.');
  });
  for (const rules of Object.keys(RULE_CODES)) engineFor(rules, 15);
  expect(() => engineFor('renju', 14)).toThrow('A board was built.');
  built.mockRestore();
  expect(tell('INFO rule 4', 'BEGIN')).toEqual(['7,7']);
});

test('it minds neither case, spaces, empty lines nor unknown settings', () => {
  const lines = [' start  15\r', '', 'INFO folder C:\\a b', 'INFO', 'INFO rule x', 'turn 3, 4'];
  expect(listener()(lines)).toEqual(['OK', POINT]);
});

test('ABOUT names it, and an unknown command is UNKNOWN', () => {
  expect(listener()('ABOUT', 'DANCE', 'DONE')).toEqual([
    'name="gomoku-server", version="1.2.3"',
    'UNKNOWN command "DANCE"',
    'UNKNOWN command "DONE"',
  ]);
});

test('BOARD replaces the position, with x before y, 1 for its own stones, and any order', () => {
  const tell = listener('START 15', 'TURN 4,1');
  expect(tell(board('0,1,1 1,1,1 2,1,1 3,1,1 0,5,2 1,5,2 2,5,2 3,5,2 9,9,2'))).toEqual(['4,1']);
  expect(tell(board('0,5,2 1,5,2 2,5,2 3,5,2 0,1,1 1,1,1 2,1,1 9,9,1'))).toEqual(['4,5']);
  expect(tell('BOARD', 'DONE')).toEqual(['7,7']);
});

test('TAKEBACK frees a point', () => {
  const tell = listener('START 15', 'BEGIN');
  expect(tell('TAKEBACK 7,7', 'TURN 7,7')).toEqual(['OK', POINT]);
});

test.each([
  ['START 4', 'from 5 to 26'],
  ['START 27', 'from 5 to 26'],
  ['START', 'from 5 to 26'],
  ['RECTSTART 15,20', 'square'],
  ['START 15 19', 'square'],
  ['TURN 7,7', 'occupied'],
  ['TURN 15,0', 'not a point'],
  ['TURN h8', 'not a point'],
  ['TURN', 'not a point'],
  ['TAKEBACK 1,1', 'no stone'],
  [board('1,1,3'), 'expected x,y,1'],
  [board('1,1,1 1,1,2'), 'occupied'],
  [['SWAP2BOARD', '1,1', 'DONE'], '0, 3 or 5'],
])('%j is an error, and the game can go on', (lines, text) => {
  expect(listener('START 15', 'BEGIN')(lines, 'TURN 0,0')).toEqual([error(text), POINT]);
});

test.each(['BEGIN', 'TURN 1,1', 'RESTART'])('%s before START asks for that', (line) => {
  expect(listener()(line)).toEqual([error('START first')]);
});

describe('the rule', () => {
  test('is read from its code', () => {
    expect(Object.values(RULE_CODES).map(parseRuleCode)).toEqual(Object.keys(RULE_CODES));
    expect([2, 8].map(parseRuleCode)).toEqual(['renju', 'caro']);
  });

  /** 3,0 makes six of its own, and 4,5 stops a five. */
  const six = '0,0,1 1,0,1 2,0,1 4,0,1 5,0,1';
  const four = '0,5,2 1,5,2 2,5,2 3,5,2';

  test.each([
    ['freestyle', 0, `${six} ${four} 9,9,2`, '3,0'],
    ['standard', 1, `${six} ${four} 9,9,2`, '4,5'],
    ['Renju as Black', 4, `${six} ${four} 9,9,2`, '4,5'],
    ['Renju as Black after its pass', 4, `${six} ${four} 9,9,2 14,14,2`, '4,5'],
    ['Renju as White', 4, `${four} 9,9,2 14,14,2 ${six}`, '3,0'],
    ["Renju as White after Black's pass", 4, `${four} 9,9,2 ${six}`, '3,0'],
  ])('decides on a six in %s', (_, code, stones, move) => {
    expect(listener('START 15', `INFO rule ${code}`)(board(stones))).toEqual([move]);
  });
});

test('a pass is -1,-1, in both directions', () => {
  const rows = ['11221', '22112', '11221', '22112', '11221'];
  const full = rows.flatMap((row, y) => [...row].map((owner, x) => `${x},${y},${owner}`));
  expect(listener('START 5')(board(full.join(' ')))).toEqual(['-1,-1']);
  expect(listener('START 15', 'BEGIN')('TURN -1,-1')).toEqual([POINT]);
});

test.each([
  [[], { moveMs: 5000, gameMs: null }],
  [['timeout_turn 0', 'timeout_match 9000'], { moveMs: 0, gameMs: 9000 }],
  [['timeout_turn 100', 'timeout_match 9000', 'time_left 700'], { moveMs: 100, gameMs: 700 }],
  [['timeout_match 0', 'time_left 0'], { gameMs: null }],
])('INFO %j sets its time', (settings, left) => {
  listener(
    'START 15',
    settings.map((setting) => `INFO ${setting}`),
    'BEGIN',
  );
  expect(timeUse.thinkingTime.mock.lastCall[0]).toMatchObject(left);
});

describe('SWAP2BOARD', () => {
  const swap2 = (stones) => ['SWAP2BOARD', ...stones, 'DONE'];

  test('with no stones gets three, which stay on its board', () => {
    const tell = listener('START 15');
    const stones = tell(swap2([]))[0].split(' ');
    expect([...new Set(stones)]).toEqual([POINT, POINT, POINT]);
    expect(tell(`TURN ${stones[1]}`)).toEqual([error('occupied')]);
  });

  test('takes White by moving', () => {
    expect(listener('START 15')(swap2(['0,0', '7,7', '14,14']))).toEqual([POINT]);
  });

  test('takes Black by SWAP, and then plays those stones', () => {
    const tell = listener('START 15');
    expect(tell(swap2(['6,7', '0,0', '7,7', '14,14', '8,7']))).toEqual(['SWAP']);
    expect(tell('TURN 0,14')).toEqual([expect.stringMatching(/^[59],7$/)]);
  });
});
