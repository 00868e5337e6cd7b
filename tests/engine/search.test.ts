import { Budget } from '../../src/engine/budget';
import { Engine, tablesFor } from '../../src/engine/engine';
import { pointOf } from '../../src/engine/position/geometry';
import { gumbel, pick, seededRandom } from '../../src/engine/random';
import { Score } from '../../src/engine/score';
import { pliesToWinByFours } from '../../src/engine/search/tactics';
import { colorAfter } from '../../src/rules/color';
import { RULE_NAMES } from '../../src/rules/rule-set';
import { allPoints, pointsOf, SEED } from '../rules/positions';
import {
  boardAfter,
  cellNamed,
  drawn,
  engineAt,
  isLegal,
  namesOf,
  ONLY_A_FOUL_LEFT,
  setUp,
  tangle,
} from './positions';

const QUIET = setUp('h8 i9 f9', 'h9 g7 j10', 'black');

const bestOf = (rules, moves, options = {}) =>
  engineAt(rules, 15, moves, true).search({ nodes: 2000, ...options }).lines[0];
const bestPoint = (rules, moves) => namesOf([bestOf(rules, moves).cell])[0];

describe.each(RULE_NAMES)('in %s', (rules) => {
  test('lines are distinct, best first and legal throughout, however soon the search stops', () => {
    const random = seededRandom(SEED);
    for (let round = 0; round < 25; round++) {
      const size = pick([5, 9, 26], random);
      const mostEmpty = size < 26 ? pick([1, 4, Infinity], random) : Infinity;
      const moves = tangle(rules, size, random, { rows: 6, mostEmpty });
      const engine = engineAt(rules, size, moves);
      const { hashLow } = engine.position;
      const { lines } = engine.search({
        nodes: pick([1, 30, 300], random),
        lines: pick([1, 3], random),
      });
      expect(engine.position.hashLow).toBe(hashLow);

      const start = boardAfter(moves, size);
      const color = colorAfter(moves.length);
      expect(lines.length > 0).toBe(
        allPoints(size).some((point) => isLegal(start, point, color, rules)),
      );
      expect(new Set(lines.map(({ cell }) => cell)).size).toBe(lines.length);
      expect(lines).toEqual(lines.toSorted((a, b) => b.score - a.score));
      for (const { cell, variation } of lines) {
        expect(variation[0]).toBe(cell);
        const board = boardAfter(moves, size);
        const illegal = variation.map(pointOf).filter((point, index) => {
          const mover = colorAfter(moves.length + index);
          const isAllowed = isLegal(board, point, mover, rules);
          board.place(point, mover);
          return !isAllowed;
        });
        expect(illegal).toEqual([]);
      }
    }
  });

  test('a node limit and a seed fix the result, in a new engine and in one that has forgotten', () => {
    const search = (engine) => {
      const random = seededRandom(SEED);
      engine.setUp(QUIET);
      return engine.search({ nodes: 2000, lines: 2, bias: () => 20 * gumbel(random) });
    };
    const used = new Engine(tablesFor(rules), 15);
    const first = search(used);
    expect(first.depth).toBeGreaterThan(0);
    expect(first.nodes).toBeLessThan(2200);
    // The same stones in another order, and the position before, leave other things behind.
    for (const moves of [setUp('f9 i9 h8', 'j10 g7 h9', 'black'), QUIET.slice(0, -1)]) {
      used.forget();
      used.setUp(moves);
      used.search({ nodes: 4000 });
      used.forget();
      expect(search(used)).toEqual(first);
    }
  });

  test('it sees the win in a four with an open three', () => {
    const { score } = bestOf(rules, setUp('a8 b8 c8 d9 d10', 'o1 o15 m3 a1 l13', 'black'));
    expect(score).toBeGreaterThan(Score.Decided);
  });
});

test('there is no line on a full board, or when the last point is forbidden', () => {
  const linesOf = (rules, moves) => engineAt(rules, 6, moves).search({ nodes: 100 }).lines;
  const moves = drawn(ONLY_A_FOUL_LEFT, 'black');
  expect(linesOf('renju', moves)).toEqual([]);
  expect(linesOf('standard', moves)).toHaveLength(1);
  expect(linesOf('standard', [...moves, { row: 1, col: 4 }])).toEqual([]);
});

test('Black leaves a forbidden point, even as the only block', () => {
  const moves = setUp('g8 i8 h7 h9 c3', 'd4 e5 f6 g7', 'black');
  expect(bestPoint('standard', moves)).toBe('h8');
  expect(bestPoint('renju', moves)).not.toBe('h8');
});

test.each([2, 3, 4, 5, 6])('a loss to fours is still seen at depth %i', (depth) => {
  const moves = pointsOf(
    'd7 c10 g11 d11 f9 e12 b9 g10 f11 f12 c8 e6 d9 g12 e9 c9 h12 f10 e10 b7 d8 g14 f13 d10 e11',
  );
  expect(bestOf('renju', moves, { depth, nodes: Infinity }).score).toBeLessThan(-Score.Decided);
});

test('it keeps to the points that it is given', () => {
  const among = ['a1', 'o15'].map((name) => cellNamed(name));
  expect(among).toContain(bestOf('freestyle', QUIET, { among }).cell);
});

test('it stops when it is told to, with a move', () => {
  const engine = engineAt('freestyle', 15, QUIET, true);
  const { lines, nodes } = engine.search({ shouldStop: () => true });
  expect(lines).toHaveLength(1);
  expect(nodes).toBeLessThan(2000);
});

describe.each([
  { side: 'left', three: 'e8 f8 g8', beyond: 'c8', file: 'h', block: 'i8' },
  { side: 'right', three: 'f8 g8 h8', beyond: 'j8', file: 'e', block: 'd8' },
])('in caro, a four with a stone beyond its $side gap', ({ three, beyond, file, block }) => {
  const four = `${file}8`;

  test('is stopped at its other end', () => {
    expect(bestPoint('caro', setUp(`${three} ${four}`, beyond, 'white'))).toBe(block);
  });

  test('is no win for the search', () => {
    const options = { among: [cellNamed(four)], depth: 2 };
    expect(bestOf('caro', setUp(three, beyond, 'black'), options).score).toBeLessThan(
      Score.Decided,
    );
  });

  test('is no win by fours', () => {
    const moves = setUp(`${three} ${file}9 ${file}10`, `${beyond} ${file}11`, 'black');
    expect(pliesToWinByFours(engineAt('caro', 15, moves).position, new Budget({}))).toBe(0);
  });
});
