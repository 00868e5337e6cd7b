import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pick, seededRandom } from '../../../src/engine/random';
import { examinePosition } from '../../../src/players/puzzles/finder';
import { judgeAttempt } from '../../../src/players/puzzles/judge';
import { colorAfter, opposite } from '../../../src/rules/color';
import { makePoint, parsePoint, PASS } from '../../../src/rules/point';
import { RULE_NAMES } from '../../../src/rules/rule-set';
import { canForceWin } from '../../engine/brute-force';
import { boardAfter, isLegal, resultAfter, setUp, tangle } from '../../engine/positions';
import { allPoints } from '../../rules/positions';
import { POSITION, words } from '../../support/puzzles';

const never = () => false;
const pointsOf = (line, size) =>
  line.map((move) => (move === PASS ? null : parsePoint(move, size)));
const judge = (puzzle, line) =>
  judgeAttempt({ ...puzzle, line: pointsOf(line, puzzle.size) }, never);
const winOf = (puzzle) => examinePosition({ ...puzzle, effort: 'quick' }, never);
const boardOf = ({ moves, size }, line) => boardAfter([...moves, ...pointsOf(line, size)], size);

function legalMoves(puzzle, line) {
  const { rules, size, moves } = puzzle;
  const board = boardOf(puzzle, line);
  return allPoints(size)
    .filter((point) => isLegal(board, point, colorAfter(moves.length + line.length), rules))
    .map((point) => makePoint(point, size));
}

function expectWin({ rules, size, moves }, line) {
  expect(resultAfter(rules, size, moves, line)).toMatchObject({
    winner: colorAfter(moves.length),
    reason: 'five',
  });
}

/** Plays the solution's moves against a mix of the server's replies, random moves and passes. */
function expectSolvable(puzzle, random) {
  const line = [];
  for (;;) {
    // An attempt that ends with the defender's move is judged as giving up there.
    const { solution } = judge(puzzle, line);
    expectWin(puzzle, [...line, ...solution]);
    line.push(solution[0]);
    const { status, reply } = judge(puzzle, line);
    if (status === 'solved') return expectWin(puzzle, line);
    expect([status, reply]).toEqual(['continue', solution[1]]);
    line.push(random() < 0.8 ? reply : pick([PASS, ...legalMoves(puzzle, line)], random));
  }
}

function puzzlesAmong(count, rules, size, make) {
  const puzzles = [];
  while (puzzles.length < count) {
    const puzzle = { rules, size, moves: make() };
    const win = winOf(puzzle);
    if (win?.length >= 3) puzzles.push({ ...puzzle, ...win });
  }
  return puzzles;
}

test('long wins by fours can be played out against any defence', () => {
  const random = seededRandom(1);
  const lines = readFileSync(join(__dirname, '../../engine/data/vcf.jsonl'), 'utf8').trim();
  const puzzles = lines
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ rules, black, white, toMove }) => ({
      rules,
      size: 15,
      moves: setUp(black.join(' '), white.join(' '), toMove),
    }))
    .filter((puzzle) => winOf(puzzle)?.kind === 'vcf');
  expect(puzzles.length).toBeGreaterThanOrEqual(8);
  for (const puzzle of puzzles.slice(0, 2)) expectSolvable(puzzle, random);
});

describe.each(RULE_NAMES)('%s', (rules) => {
  test('a solution has the stated length, and wins against any defence', () => {
    const random = seededRandom(2);
    const puzzles = puzzlesAmong(10, rules, 15, () => tangle(rules, 15, random));
    expect(new Set(puzzles.map(({ kind }) => kind)).size).toBe(2);
    for (const puzzle of puzzles) {
      const { solution } = judge(puzzle, []);
      expect(solution).toHaveLength(2 * puzzle.length - 1);
      expect(judge(puzzle, solution).status).toBe('solved');
    }
    for (const puzzle of puzzles.slice(0, 5)) expectSolvable(puzzle, random);
  });

  test('on a nearly full board, exactly the moves that win by brute force are accepted', () => {
    const random = seededRandom(3);
    const crowded = () => tangle(rules, 7, random, { rows: 5, mostEmpty: 9 });
    for (const puzzle of puzzlesAmong(3, rules, 7, crowded)) {
      const color = colorAfter(puzzle.moves.length);
      const moves = legalMoves(puzzle, []);
      expect(moves.filter((move) => judge(puzzle, [move]).status === 'continue')).toEqual(
        moves.filter((move) => canForceWin(boardOf(puzzle, [move]), rules, color, opposite(color))),
      );
    }
  });
});

test('in Renju, White wins by a four that Black may not block', () => {
  const puzzle = { rules: 'renju', size: 15, moves: setUp('f8 g8 h9 h10 c3', 'd4 e5 f6', 'white') };
  const { status, reply } = judge(puzzle, ['g7']);
  expect(status).toBe('continue');
  expect(legalMoves(puzzle, ['g7'])).toContain(reply);
  expect(legalMoves(puzzle, ['g7'])).not.toContain('h8');
  expect(judge(puzzle, ['g7', reply, 'h8']).status).toBe('solved');
  expect(judge({ ...puzzle, rules: 'standard' }, ['g7'])?.status).not.toBe('continue');
});

test('a move that only delays is accepted while it keeps the win, and a pass never is', () => {
  // Black can make an open four on either of two lines, and White can stop only one of them.
  const moves = setUp('c3 d3 e3 c13 d13 e13', 'o1 o6 o11 j15 i8 a8', 'black');
  const puzzle = { rules: 'freestyle', size: 15, moves };
  const line = words('m2 pass k6 pass m10 pass l14');
  expect(judge(puzzle, line).status).toBe('continue');
  expect(judge(puzzle, ['pass'])).toMatchObject({ status: 'failed', solutionAfter: 0 });
});

test.each(['g', 'k'])('the defender takes the block that holds out longest, at %s8', (file) => {
  // After the other block, this point makes two fours. Black also has a slower win at b5, and White
  // could delay either with a four on row 1.
  const black = `h8 i8 ${file}10 ${file}11 ${file}12 b2 b3 b4 c5 d5 j1`;
  const moves = setUp(black, `${file}13 b1 k1 l1 m1`, 'black');
  expect(judge({ rules: 'freestyle', size: 15, moves }, ['j8']).reply).toBe(`${file}8`);
});

test('a verdict does not depend on what was searched before', () => {
  const puzzle = { rules: 'freestyle', size: 15, moves: pointsOf(POSITION, 15) };
  const first = judge(puzzle, []);
  judge(puzzle, words('l8 k8 l9'));
  expect(judge(puzzle, [])).toEqual(first);
});
