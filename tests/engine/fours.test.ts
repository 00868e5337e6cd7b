import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyse } from '../../src/engine/analysis';
import { findUsefulCells } from '../../src/engine/fours/useful-cells';
import { pointOf } from '../../src/engine/position/geometry';
import { pick, seededRandom } from '../../src/engine/random';
import { estimated } from '../../src/engine/review/value';
import { Score } from '../../src/engine/score';
import { engineFor } from '../../src/players/engines';
import { TOP_LEVEL } from '../../src/players/levels';
import { reviewMove } from '../../src/players/reviewer';
import { interleave } from '../../src/players/stones';
import { colorAfter, COLORS } from '../../src/rules/color';
import { makePoint } from '../../src/rules/point';
import { RULE_NAMES } from '../../src/rules/rule-set';
import { searcherOf } from '../players/searchers';
import { pointsOf, SEED } from '../rules/positions';
import { crowdedBoard, uselessFours, winsByFours } from './plain-fours';
import { boardAfter, cellNamed, engineAt, moveAt, namesOf, resultAfter, setUp } from './positions';

/** `FOURS_ROUNDS=2000` makes a thorough check of it. */
const ROUNDS = Number(process.env.FOURS_ROUNDS ?? 40);

function solve(rules, size, moves, options = {}) {
  const { fours, position } = engineAt(rules, size, moves);
  fours.forget();
  const result = fours.solve(options);
  expect(position.moveCount).toBe(moves.length);
  return result;
}

function expectWin(rules, size, moves, cells) {
  expect(resultAfter(rules, size, moves, namesOf(cells, size))).toMatchObject({
    winner: colorAfter(moves.length),
    reason: 'five',
  });
}

test.each(RULE_NAMES)(
  'on crowded boards in %s, it agrees with a plain search of fours',
  (rules) => {
    const random = seededRandom(SEED);
    const seen = { long: 0, none: 0 };
    for (let round = 0; round < ROUNDS || seen.long < 3 || seen.none < 3; round++) {
      expect(round).toBeLessThan(10 * ROUNDS);
      const size = rules === 'renju' ? 15 : pick([7, 9, 12], random);
      const moves = crowdedBoard(rules, size, 0.2 + 0.7 * random(), random);
      const [board, toMove] = [boardAfter(moves, size), colorAfter(moves.length)];
      const wins = winsByFours(board, rules, toMove, 100);
      const { line } = solve(rules, size, moves, { nodes: 100_000 });
      if (line) expectWin(rules, size, moves, line);
      // Short chains are found before the pruning applies, so it is checked apart.
      if (line?.length > 1)
        expect(findUsefulCells(engineAt(rules, size, moves).position).isUseful[line.at(-3)]).toBe(
          1,
        );
      if (wins === undefined) continue;
      const facts = { rows: board.rows(), toMove };
      expect({ ...facts, wins: line !== null }).toEqual({ ...facts, wins });
      if (!wins) seen.none++;
      if (line?.length >= 7) seen.long++;
    }
  },
);

const PUZZLES = readFileSync(join(__dirname, 'data/vcf.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((text, index) => {
    const { rules, black, white, toMove } = JSON.parse(text);
    return { number: index + 1, rules, moves: setUp(black.join(' '), white.join(' '), toMove) };
  });

describe.each(PUZZLES)('the long win of puzzle $number', ({ rules, moves }) => {
  const winner = colorAfter(moves.length);

  test.each([1, 3])('is the first of %i lines, in an analysis that has no time', (count) => {
    const { lines, forcedWin } = analyse(
      engineAt(rules, 15, moves, true),
      { lines: count, canDrawByPassing: false },
      () => ({ shouldStop: () => true }),
    );
    expect([COLORS[forcedWin.side], lines[0].variation]).toEqual([winner, forcedWin.cells]);
    expect(lines[0].score).toBeGreaterThan(Score.Decided);
    expectWin(rules, 15, moves, forcedWin.cells);
  });

  test('is carried through by the top level, even if it forgets between moves', () => {
    const played = [];
    const result = () =>
      resultAfter(
        rules,
        15,
        moves,
        played.map((point) => makePoint(point, 15)),
      );
    while (!result()) {
      engineFor(rules, 15).forget();
      played.push(searcherOf(TOP_LEVEL, { rules, nodes: 1 }).move([...moves, ...played]));
    }
    expect(result().winner).toBe(winner);
  });

  test('is missed by a pass, and decides the score before it, in a review', () => {
    const assess = (played, after) => {
      const job = { rules, size: 15, moves: played, after, choice: null, nodes: 10_000 };
      return reviewMove(engineAt(rules, 15, [], true), job, () => false);
    };
    const { before, missesWin } = assess([...moves, null], estimated(-Score.Win + 20));
    expect([before.score > Score.Decided, missesWin]).toEqual([true, true]);
    expectWin(rules, 15, moves, before.proof);
    expect(assess(moves, null).after.score).toBeLessThan(-Score.Decided);
    expect(assess([...moves, moveAt(before.proof[0])], null).missesWin).toBe(false);
  });
});

describe('among sixteen unrelated fours', () => {
  const beside = (black, white) => {
    const stones = uselessFours();
    stones.black.push(...(black ? pointsOf(black, 26) : []));
    stones.white.push(...(white ? pointsOf(white, 26) : []));
    return interleave(stones, 'black');
  };

  test('it settles that there is no win, without trying their combinations', () => {
    expect(solve('freestyle', 26, beside(), { nodes: 1000 })).toMatchObject({
      line: null,
      isSettled: true,
    });
  });

  test('it finds a win that needs two separate fours first, and plays no other', () => {
    // The fours on f2 and h2 make an open three with g2.
    const moves = beside('f3 f4 f5 h3 h4 h5 g2', 'f6 h6 g3 g4');
    const { line } = solve('freestyle', 26, moves, { nodes: 20_000 });
    expectWin('freestyle', 26, moves, line);
    expect(line.every((cell) => pointOf(cell).row > 18)).toBe(true);
  });
});

test('a search that is stopped says that it has settled nothing', () => {
  const [{ rules, moves }] = PUZZLES;
  expect(solve(rules, 15, moves, { nodes: 2 })).toMatchObject({ line: null, isSettled: false });
});

test('the first move keeps to `among`, even if that four does not help', () => {
  const moves = setUp('g8 h8 i8 b1 c1 d1', 'a1', 'black');
  const lineAmong = (name) => solve('freestyle', 15, moves, { among: [cellNamed(name)] }).line;
  expect(solve('freestyle', 15, moves).line).toHaveLength(3);
  expect(namesOf(lineAmong('e1')).slice(0, 2)).toEqual(['e1', 'f1']);
  expect(lineAmong('a8')).toBeNull();
});

test('where the block is forbidden, the last defence is next to it', () => {
  const moves = setUp('g8 i8 h7 h9 c3', 'd4 e5 f6 o1', 'white');
  const [four, defence, five] = solve('renju', 15, moves).line.map(pointOf);
  expect([four, five]).toEqual(pointsOf('g7 h8'));
  expect(Math.hypot(defence.row - five.row, defence.col - five.col)).toBeLessThan(2);
});
