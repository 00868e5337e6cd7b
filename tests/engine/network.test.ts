import { tablesFor } from '../../src/engine/engine';
import { evaluate } from '../../src/engine/evaluate';
import { rankByOrder, legalCells } from '../../src/engine/moves';
import { CELL_LIMIT, CELL_ROWS } from '../../src/engine/network/dimensions';
import { flagsOf } from '../../src/engine/network/inputs';
import TRAINED from '../../src/engine/network/trained.json';
import { cellOf, Layout } from '../../src/engine/position/geometry';
import { Position } from '../../src/engine/position/position';
import { ROW_OF_SHAPES, SHAPE_SETS } from '../../src/engine/position/shape-sets';
import { pick, seededRandom } from '../../src/engine/random';
import { EvaluationCache } from '../../src/engine/search/evaluation-cache';
import { MAX_SIZE, MIN_SIZE, RULE_NAMES } from '../../src/rules/rule-set';
import { SYMMETRIES } from '../../src/rules/symmetry';
import { allPoints, pointsOf, SEED } from '../rules/positions';
import { engineAt, namesOf, setUp } from './positions';
import { referenceLogits } from './reference-network';

/** The rays' are the largest that are allowed, so that their sums often saturate. */
const SPREADS = { mixing: 13, rays: 128, lineBiases: 5000 };

/** Weights with no pattern, so that no mistake hides behind a zero. */
function randomWeights(random) {
  const layerOf = (name) =>
    TRAINED[name].map((row) =>
      row.map(() => Math.round((2 * random() - 1) * (SPREADS[name] ?? 300))),
    );
  return Object.fromEntries(Object.keys(TRAINED).map((name) => [name, layerOf(name)]));
}

function logitsOf(position, flags, cells) {
  const { network, side } = position;
  position.moves.set(cells);
  const best = network.order(side, flags, cells.length, position.lastMove(0), position.lastMove(1));
  const order = [...network.logits.subarray(0, cells.length)];
  expect(best).toBe(Math.max(...order));
  return { value: network.value(side, flags), order };
}

/** Plays, passes and takes back at random, and yields after a few changes or many. */
function* wander(position, random, stops) {
  const cells = allPoints(position.size).map(cellOf);
  for (let stop = 0; stop < stops; stop++) {
    for (let changes = pick([1, 1, 2, 5, cells.length >> 2], random); changes > 0; changes--) {
      const [cell, chance] = [pick(cells, random), random()];
      if (chance < 0.25 && position.moveCount > 0) position.undo();
      else if (position.cells[cell] === 0) position.play(chance > 0.95 ? Layout.NoCell : cell);
    }
    yield cells;
  }
}

describe.each(RULE_NAMES)('in %s', (rules) => {
  test.each(['trained', 'random'])(
    'the kernels give the reference its integers, with %s weights',
    (kind) => {
      const random = seededRandom(SEED);
      const weights = kind === 'trained' ? TRAINED : randomWeights(random);
      for (const size of [MIN_SIZE, 12, 15, MAX_SIZE]) {
        const [position, empty] = [0, 1].map(() => new Position(tablesFor(rules), size, weights));
        for (const cells of wander(position, random, 6)) {
          const flags = Math.floor(random() * 2 ** 16);
          expect(logitsOf(position, flags, cells)).toEqual(
            referenceLogits(position, empty, weights, flags, cells),
          );
        }
      }
    },
  );

  test('a network that has followed many changes agrees with a fresh one, on every size', () => {
    const random = seededRandom(SEED);
    for (let size = MIN_SIZE; size <= MAX_SIZE; size++) {
      const position = new Position(tablesFor(rules), size);
      for (const cells of wander(position, random, 30)) {
        const followed = logitsOf(position, flagsOf(position), cells);
        if (random() > 0.1) continue;
        const fresh = new Position(tablesFor(rules), size);
        for (let ago = position.moveCount - 1; ago >= 0; ago--) fresh.play(position.lastMove(ago));
        expect(followed).toEqual(logitsOf(fresh, flagsOf(fresh), cells));
      }
    }
  });

  test('a position has one value however the board is turned', () => {
    const stones = pointsOf('h8 i9 j7 g9 k8 h10 d3');
    const values = SYMMETRIES.map((turn) => {
      const turned = stones
        .map(({ row, col }) => turn({ row: row - 8, col: col - 8 }))
        .map(({ row, col }) => ({ row: row + 8, col: col + 8 }));
      return evaluate(engineAt(rules, 15, turned).position);
    });
    expect(new Set(values).size).toBe(1);
  });

  test.each([15, 20])(
    'on %i lines, connected stones beat scattered ones, whoever moves',
    (size) => {
      const valueFor = (mover) =>
        evaluate(engineAt(rules, size, setUp('h8 i8 h9', 'a1 a15 o1', mover)).position);
      expect(valueFor('black')).toBeGreaterThan(200);
      expect(valueFor('white')).toBeLessThan(-100);
    },
  );

  test('an open three is blocked before anything else', () => {
    const { position } = engineAt(rules, 15, setUp('g8 h8 i8', 'a1 a15', 'white'));
    const cells = legalCells(position);
    expect(['f8', 'j8']).toContain(namesOf([rankByOrder(position, cells)[0].cell])[0]);
  });
});

test('every order of four shapes has the row of their multiset', () => {
  expect(SHAPE_SETS).toHaveLength(CELL_ROWS);
  expect(SHAPE_SETS[ROW_OF_SHAPES[0x3e05]]).toEqual([14, 5, 3, 0]);
  expect(ROW_OF_SHAPES[0x50e3]).toBe(ROW_OF_SHAPES[0x3e05]);
});

test('the trained weights fit 16 bits, and so does whatever they mix', () => {
  const [centre, side, corner, bias] = TRAINED.mixing.map((row) => row.map(Math.abs));
  const largest = bias.map((b, at) => b + CELL_LIMIT * (centre[at] + 4 * (side[at] + corner[at])));
  expect(Math.max(...largest)).toBeLessThan(2 ** 15);
  expect(CELL_LIMIT * Math.max(...TRAINED.rays.flat().map(Math.abs))).toBeLessThan(2 ** 15);
  expect(Math.max(...Object.values(TRAINED).flat(2).map(Math.abs))).toBeLessThan(2 ** 15);
});

test.each([15, 26])('a dead board of %i lines that is nearly full is about even', (size) => {
  const { position } = engineAt('freestyle', size, []);
  // Stripes two cells wide, shifted in each row, in which nobody has three in a line.
  for (const point of allPoints(size).slice(0, -4)) {
    if (position.side !== ((point.col + 2 * point.row) >> 1) % 2) position.play(Layout.NoCell);
    position.play(cellOf(point));
  }
  expect(Math.abs(evaluate(position))).toBeLessThan(30);
});

test('the cache gives what the evaluation gives, and asks the network only once', () => {
  const [cache, position] = [new EvaluationCache(), new Position(tablesFor('freestyle'), 9)];
  const network = jest.spyOn(position.network, 'value');
  const signs = new Set();
  for (const stop = wander(position, seededRandom(SEED), 60); !stop.next().done;) {
    const value = evaluate(position);
    expect(cache.evaluate(position)).toBe(value);
    network.mockClear();
    expect(cache.evaluate(position)).toBe(value);
    expect(network).not.toHaveBeenCalled();
    signs.add(Math.sign(value));
  }
  expect([...signs]).toEqual(expect.arrayContaining([-1, 1]));
});
