import { analyse } from '../../src/engine/analysis';
import { Budget } from '../../src/engine/budget';
import { Side } from '../../src/engine/position/geometry';
import { pick, seededRandom } from '../../src/engine/random';
import { Prover } from '../../src/engine/review/prover';
import { pliesToPlainWin } from '../../src/engine/search/tactics';
import { Solver } from '../../src/engine/solver';
import { colorAfter, COLORS, opposite } from '../../src/rules/color';
import { RULE_NAMES } from '../../src/rules/rule-set';
import { SEED } from '../rules/positions';
import { canForceWin } from './brute-force';
import {
  boardAfter,
  cellNamed,
  drawn,
  engineAt,
  moveAt,
  namesOf,
  ONLY_A_FOUL_LEFT,
  resultAfter,
  setUp,
  tangle,
} from './positions';

/** `SOLVER_ROUNDS=5000` makes a thorough check of it. */
const ROUNDS = Number(process.env.SOLVER_ROUNDS ?? 30);

function prove(goal, rules, size, moves, nodes = 2000) {
  const { position, table } = engineAt(rules, size, moves);
  const line = new Solver(position, table, new Budget({ nodes }))[goal]();
  expect(position.moveCount).toBe(moves.length);
  return line;
}

const analysed = (rules, size, moves, request = {}) =>
  analyse(
    engineAt(rules, size, moves),
    { lines: 1, canDrawByPassing: false, ...request },
    (share) => ({ nodes: 1000 * share }),
  );

function expectWinningLine(rules, size, moves, cells, winner) {
  expect(resultAfter(rules, size, moves, namesOf(cells, size))).toMatchObject({
    winner,
    reason: 'five',
  });
}

/** Little is left empty but the line of a longer win, which the other stones may just have spoilt. */
function aroundLongWin(rules, size, random) {
  const spared = (moves) => {
    const { position } = engineAt(rules, size, moves);
    const isPlain = !position.hasFours(position.side) || pliesToPlainWin(position) === 3;
    const line = !isPlain && prove('proveWin', rules, size, moves, 50);
    return line?.length > 3 ? line : null;
  };
  for (;;) {
    const moves = tangle(rules, size, random, { mostEmpty: 9, spared });
    if (moves) return moves;
  }
}

describe.each(RULE_NAMES)('in %s', (rules) => {
  test('on nearly full boards, every proof holds against brute force and no short win is missed', () => {
    const random = seededRandom(SEED);
    const seen = { long: 0, none: 0 };
    const wantsMore = (round) => round < ROUNDS || (seen.long < ROUNDS / 10 && round < 10 * ROUNDS);
    for (let round = 0; wantsMore(round); round++) {
      const size = pick([7, 8], random);
      const moves =
        round % 2 === 0
          ? aroundLongWin(rules, size, random)
          : tangle(rules, size, random, { mostEmpty: pick([2, 7], random) });
      const board = boardAfter(moves, size);
      const toMove = colorAfter(moves.length);
      const { forcedWin } = analysed(rules, size, moves);
      for (const [goal, winner, shortPlies] of [
        ['proveWin', toMove, 5],
        ['proveLoss', opposite(toMove), 4],
      ]) {
        const hinted = COLORS[forcedWin?.side] === winner ? forcedWin.cells : null;
        const proved = prove(goal, rules, size, moves);
        const guided = new Prover(engineAt(rules, size, moves), { nodes: 1000 })[goal](moves);
        const lines = [proved, hinted, guided].filter(Boolean);
        const wins = canForceWin(
          board,
          rules,
          winner,
          toMove,
          lines.length > 0 ? Infinity : shortPlies,
        );
        const facts = { rows: board.rows(), toMove, goal };
        expect({ ...facts, wins: lines.length > 0 }).toEqual({ ...facts, wins });
        for (const line of lines) expectWinningLine(rules, size, moves, line, winner);
        if (!wins) seen.none++;
        if (proved?.length > 3) seen.long++;
      }
    }
    expect(seen.long).toBeGreaterThanOrEqual(ROUNDS / 10);
    expect(seen.none).toBeGreaterThan(ROUNDS / 10);
  });

  test('on open boards, a line ends in its five, and the defender has no win along it', () => {
    const random = seededRandom(SEED);
    let longest = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const moves = tangle(rules, 15, random);
      const line = prove('proveWin', rules, 15, moves, 1000);
      if (!line) continue;
      longest = Math.max(longest, line.length);
      expectWinningLine(rules, 15, moves, line, colorAfter(moves.length));
      if (line.length > 1)
        expect(prove('proveWin', rules, 15, [...moves, moveAt(line[0])], 1000)).toBeNull();
    }
    expect(longest).toBeGreaterThanOrEqual(7);
  });
});

test.each([
  ['a double three', 'freestyle', 'g8 i8 h7 h9', 'a1 o1', 'black'],
  [
    'fours alone, under an open three',
    'standard',
    'e8 f8 g8 h5 h6 h7',
    'd8 h4 k12 l12 m12',
    'black',
  ],
  ['a four whose block is forbidden', 'renju', 'g8 i8 h7 h9 c3', 'd4 e5 f6', 'white'],
  ['an overline for White', 'renju', 'b8', 'c8 d8 e8 g8 h8', 'white'],
])('it proves a win by %s', (_, rules, black, white, toMove) => {
  const moves = setUp(black, white, toMove);
  expectWinningLine(rules, 15, moves, prove('proveWin', rules, 15, moves), toMove);
});

test.each([
  ['a double four that is forbidden', 'renju', 'e8 f8 g8 h5 h6 h7', 'd8 h4 g6 g7 f7 j9 f5'],
  ['a six', 'standard', 'c8 d8 e8 g8 h8', 'b8 i8'],
  ['a four that one stone stops at both ends', 'caro', 'e8 f8 g8', 'c8 j8'],
])('it sees no win in %s, as it does in freestyle', (_, rules, black, white) => {
  const moves = setUp(black, white, 'black');
  expect(prove('proveWin', 'freestyle', 15, moves)).not.toBeNull();
  expect(prove('proveWin', rules, 15, moves)).toBeNull();
});

test('a counter-four that also blocks saves the defender', () => {
  const black = 'g8 h8 i8 c4 d4 e4 l13';
  expect(prove('proveLoss', 'freestyle', 15, setUp(black, 'a15', 'white'))).not.toBeNull();
  expect(prove('proveLoss', 'freestyle', 15, setUp(black, 'j9 j10 j11 j12', 'white'))).toBeNull();
});

test('Black passes in a line when its only block is forbidden and the last point', () => {
  const rows = ONLY_A_FOUL_LEFT.map((row, index) =>
    index > 0 ? `${row.slice(0, 3)}${index < 5 ? 'O' : 'X'}${row.slice(4)}` : row,
  );
  expect(namesOf(prove('proveLoss', 'renju', 6, drawn(rows, 'black')), 6)).toEqual(['pass', 'd6']);
});

test("with the search's suggestions, it proves a win that starts with a quiet move", () => {
  const moves = setUp('h8 j9 f9', 'a1 o1 a15', 'black');
  const engine = engineAt('freestyle', 15, moves, true);
  expect(prove('proveWin', 'freestyle', 15, moves, 30_000)).toBeNull();
  const line = new Prover(engine, { nodes: 200_000 }).proveWin(moves);
  expectWinningLine('freestyle', 15, moves, line, 'black');
});

test('a spent budget gives no proof', () => {
  expect(prove('proveWin', 'freestyle', 15, setUp('g8 i8 h7 h9', '', 'black'), 1)).toBeNull();
});

describe('an analysis', () => {
  const lost = setUp('e8 f8 g8 h8', 'a1 o1 a15', 'white');

  test('proves a loss, unless a second pass would draw', () => {
    expect(analysed('freestyle', 15, lost).forcedWin.side).toBe(Side.Black);
    expect(analysed('freestyle', 15, lost, { canDrawByPassing: true }).forcedWin).toBeNull();
  });

  test('puts the proved move first, and once', () => {
    const moves = setUp('g8 h8 i8', 'a1 o1', 'black');
    const { lines, forcedWin } = analysed('freestyle', 15, moves, { lines: 3 });
    expect(lines[0].variation).toEqual(forcedWin.cells);
    expect(new Set(lines.map(({ cell }) => cell)).size).toBe(3);
  });

  test('claims no win by a point that may not be chosen', () => {
    const among = [cellNamed('a8')];
    const moves = setUp('g8 h8 i8', 'a1 o1', 'black');
    const { lines, forcedWin } = analysed('freestyle', 15, moves, { among });
    expect([namesOf(lines.map(({ cell }) => cell)), forcedWin]).toEqual([['a8'], null]);
  });
});
