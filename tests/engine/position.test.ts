import { tablesFor } from '../../src/engine/engine';
import { listedCells } from '../../src/engine/moves';
import { listFours } from '../../src/engine/position/forcing';
import { cellOf, Layout, Side } from '../../src/engine/position/geometry';
import { Position, STONE_HASHES } from '../../src/engine/position/position';
import { Shape } from '../../src/engine/position/shapes';
import { Threat, unpackShapes } from '../../src/engine/position/threats';
import { pick, seededRandom } from '../../src/engine/random';
import { colorAfter, COLORS, opposite } from '../../src/rules/color';
import { forbiddenReason } from '../../src/rules/forbidden';
import { parsePoint } from '../../src/rules/point';
import { MAX_SIZE, MIN_SIZE, RULE_NAMES } from '../../src/rules/rule-set';
import { allPoints, readCases, SEED } from '../rules/positions';
import { canForceWin } from './brute-force';
import {
  boardAfter,
  cellNamed,
  engineAt,
  isLegal,
  makesFive,
  moveAt,
  namesOf,
  setUp,
  tangle,
} from './positions';

const SIDES = [Side.Black, Side.White];
const COUNTED = Array.from({ length: Threat.Count - Threat.Foul }, (_, n) => Threat.Foul + n);
const list = new Int32Array(Layout.Cells);
const listed = (end) => [...list.subarray(0, end)];

const kept = (position, cells) => ({
  shapes: cells.map((cell) => position.shapes[cell]).join(),
  counts: SIDES.map((side) => COUNTED.map((threat) => position.count(side, threat))),
  fours: SIDES.map((side) => listed(listFours(position, side, Threat.Four, list, 0))),
  openTwos: [...position.moves.subarray(0, position.listOpenTwos())],
  hash: [position.hashLow, position.hashHigh],
  emptyCount: position.emptyCount,
});

/** The same from the stones alone. */
function recomputed({ cells: stones, tables, steps, moveCount }, cells) {
  const { shapes: table, threats } = tables;
  function shapesAt(cell, side) {
    return steps.reduce((packed, step, direction) => {
      let key = 0;
      for (let offset = -table.reach; offset <= table.reach; offset++) {
        const stone = stones[cell + offset * step];
        if (stone & 1) key |= table.bitOf(Side.Black, offset);
        if (stone & 2) key |= table.bitOf(Side.White, offset);
      }
      return packed | (table.shape(key, side) << (4 * direction));
    }, 0);
  }
  const shapes = SIDES.map((side) => cells.map((cell) => shapesAt(cell, side)));
  const threatsOf = SIDES.map((side) =>
    shapes[side].map((packed) => threats[(side << 16) | packed]),
  );
  const taken = cells.filter((cell) => stones[cell] !== 0);
  return {
    shapes: shapes[0].map((black, index) => black | (shapes[1][index] << 16)).join(),
    counts: threatsOf.map((all) =>
      COUNTED.map((threat) => all.filter((other) => other === threat).length),
    ),
    fours: threatsOf.map((all) => cells.filter((_, index) => all[index] >= Threat.Four)),
    openTwos: cells.filter((_, index) =>
      shapes.some((all) => Math.max(...unpackShapes(all[index])) >= Shape.OpenTwo),
    ),
    hash: [0, 1].map((word) =>
      taken.reduce(
        (hash, cell) => hash ^ STONE_HASHES[4 * cell + 2 * (stones[cell] - 1) + word],
        moveCount % 2 === 0 ? 0 : STONE_HASHES[word],
      ),
    ),
    emptyCount: cells.length - taken.length,
  };
}

describe.each(RULE_NAMES)('in %s', (rules) => {
  test('what is kept through moves, passes and undos is what the stones give, on every size', () => {
    const random = seededRandom(SEED);
    for (let size = MIN_SIZE; size <= MAX_SIZE; size++) {
      const position = new Position(tablesFor(rules), size);
      const cells = allPoints(size).map(cellOf);
      const check = () => expect(kept(position, cells)).toEqual(recomputed(position, cells));
      const unplayed = kept(position, cells);
      while (position.emptyCount > 0) {
        const cell = pick(cells, random);
        const chance = random();
        if (position.cells[cell] !== 0) continue;
        if (chance < 0.2 && position.moveCount > 0) position.undo();
        else position.play(chance > 0.9 ? Layout.NoCell : cell);
        if (random() * size * size < 1) check();
      }
      check();
      while (position.moveCount > 0) position.undo();
      expect(kept(position, cells)).toEqual(unplayed);
    }
  });

  test("five points and legal points are the referee's", () => {
    const random = seededRandom(SEED);
    let fives = 0;
    for (let round = 0; round < 30; round++) {
      const size = pick([7, 15, 26], random);
      const moves = [...tangle(rules, size, random, { rows: 10 })];
      const { position } = engineAt(rules, size, moves);
      // A few fours more, which may also fill lines past five.
      for (let fours = 0; fours < 4; fours++) {
        const cells = listed(listFours(position, position.side, Threat.Four, list, 0));
        position.play(pick(cells, random) ?? Layout.NoCell);
        moves.push(moveAt(position.lastMove(0)));
      }
      const board = boardAfter(moves, size);
      const empty = allPoints(size).filter((point) => !board.colorAt(point));
      for (const side of SIDES) {
        const expected = empty.filter((point) => makesFive(board, point, COLORS[side], rules));
        expect(listed(listFours(position, side, Threat.Five, list, 0))).toEqual(
          expected.map(cellOf),
        );
        fives += expected.length;
      }
      const misjudged = empty.filter(
        (point) =>
          position.isLegal(cellOf(point)) !==
          isLegal(board, point, colorAfter(moves.length), rules),
      );
      expect(misjudged).toEqual([]);
    }
    expect(fives).toBeGreaterThan(20);
  });

  test('against a four or an open three, every move that is not listed loses at once', () => {
    const random = seededRandom(SEED);
    for (let checked = 0; checked < 15;) {
      const moves = tangle(rules, 9, random, { mostEmpty: 16 });
      const { position } = engineAt(rules, 9, moves);
      const threats = (side) =>
        position.count(side, Threat.Five) + position.count(side, Threat.OpenFour);
      if (position.count(position.side, Threat.Five) > 0 || threats(1 - position.side) === 0)
        continue;
      checked++;
      const answers = listedCells(position);
      const color = colorAfter(moves.length);
      const escapes = allPoints(9)
        .filter((point) => position.isLegal(cellOf(point)) && !answers.includes(cellOf(point)))
        .filter((point) => {
          const board = boardAfter([...moves, point], 9);
          return !canForceWin(board, rules, opposite(color), opposite(color), 3);
        });
      expect(escapes).toEqual([]);
    }
  });
});

test("the forbidden points of hard Renju positions are the referee's", () => {
  const points = allPoints(15);
  for (const { moves: text } of readCases('forbidden.jsonl')) {
    const moves = text.split(' ').map((move) => (move === 'pass' ? null : parsePoint(move, 15)));
    const { position } = engineAt('renju', 15, moves);
    const board = boardAfter(moves, 15);
    const misjudged = points.filter((point) => {
      if (board.colorAt(point)) return false;
      const threat = position.threatAt(cellOf(point), Side.Black);
      const isForbidden = forbiddenReason(board, point) !== null;
      return (
        position.isForbidden(cellOf(point), Side.Black) !== isForbidden ||
        (isForbidden ? threat >= Threat.OpenFour : threat === Threat.Foul)
      );
    });
    expect(misjudged).toEqual([]);
  }
});

test('a wrong move or undo is refused, and changes nothing', () => {
  const position = new Position(tablesFor('freestyle'), 9);
  expect(() => position.undo()).toThrow('no move');
  position.play(cellOf({ row: 5, col: 5 }));
  for (const cell of [cellOf({ row: 5, col: 5 }), cellOf({ row: 5, col: 10 }), Layout.Cells])
    expect(() => position.play(cell)).toThrow('not empty');
  const cells = allPoints(9).map(cellOf);
  expect(kept(position, cells)).toEqual(recomputed(position, cells));
});

test("a side's hash of fours follows those cells alone", () => {
  const hashesOf = (black, white) => [
    ...engineAt('freestyle', 15, setUp(black, white, 'black')).position.fourHashes,
  ];
  const [three, none] = hashesOf('g8 h8 i8', 'a1');
  expect(none).toBe(0);
  expect(three).not.toBe(0);
  expect(hashesOf('i8 g8 h8 o1', 'a15')).toEqual([three, 0]);
  expect(hashesOf('a1', 'g8 h8 i8')).toEqual([0, three]);
  expect(hashesOf('g8 h8 i8', 'f8')[0]).not.toBe(three);
});

describe('in caro', () => {
  const answers = (black, white) => {
    const { position } = engineAt('caro', 15, setUp(black, white, 'white'));
    return namesOf(listedCells(position)).sort();
  };

  test.each([
    ['a closed four is also stopped beyond its gap', 'e8 f8 g8 h8', 'd8', ['i8', 'j8']],
    ['one stone stops both ends of a four', 'e8 f8 g8 h8', 'c8', ['i8']],
    ['the edge closes nothing', 'a8 b8 c8 d8', '', ['e8']],
    ['nothing stops a four with room', 'e8 f8 g8 h8', '', []],
  ])('%s', (_, black, white, expected) => {
    expect(answers(black, white)).toEqual(expected);
  });

  test('a five between two opposing stones is no five', () => {
    const { position } = engineAt('caro', 15, setUp('e8 f8 g8 h8', 'd8 j8', 'black'));
    expect(position.threatAt(cellNamed('i8'), Side.Black)).toBeLessThan(Threat.Four);
  });
});
