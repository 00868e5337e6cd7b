import { makePoint, parsePoint } from '../../src/rules/point';
import { KeyedPosition } from '../../src/rules/position-key';
import { positionId } from '../../src/store/explorer/rows';
import { turned } from '../support/explorer';

function positionOf(moves, rules = 'renju', size = 15) {
  const stones = moves.split(' ').filter(Boolean);
  return KeyedPosition.of(
    rules,
    size,
    stones.map((move) => parsePoint(move, size)),
  );
}

test('what is stored never changes', () => {
  const kagetsu = positionOf('h8 h9 i9');
  expect(kagetsu.key).toBe('renju 15 \u00e7\u0108\u04e8');
  expect(kagetsu.standardCell(parsePoint('g7', 15))).toBe(9 * 32 + 9);
  expect(
    [kagetsu, positionOf('', 'freestyle'), positionOf('z26 a2', 'caro', 26)].map(positionId),
  ).toEqual([-5023609605082464756n, -1480946342973455371n, -5697849573778498540n]);
});

test('order and orientation make no difference, on boards with and without a centre', () => {
  for (const size of [15, 20]) {
    const { key } = positionOf('b3 c5 d1 h8', 'freestyle', size);
    for (let symmetry = 0; symmetry < 8; symmetry++) {
      const moves = ['d1', 'h8', 'b3', 'c5'].map((point) => turned(point, symmetry, size));
      expect(positionOf(moves.join(' '), 'freestyle', size).key).toBe(key);
    }
  }
});

test('colours, a shift, the rules and the size do', () => {
  const positions = [
    positionOf('h8 h9'),
    positionOf('h9 h8'),
    positionOf('i8 i9'),
    positionOf('h8 h9', 'standard'),
    positionOf('', 'standard'),
    positionOf('', 'standard', 19),
  ];
  expect(new Set(positions.map(({ key }) => key)).size).toBe(positions.length);
});

test('a next stone comes back on the board of whoever asks', () => {
  const cell = positionOf('b3 c5').standardCell(parsePoint('d6', 15));
  for (let symmetry = 0; symmetry < 8; symmetry++) {
    const [first, second, next] = ['b3', 'c5', 'd6'].map((point) => turned(point, symmetry, 15));
    expect(makePoint(positionOf(`${first} ${second}`).pointAt(cell), 15)).toBe(next);
  }
});

test('of equal points, the one up and to the right is named', () => {
  const centre = positionOf('h8');
  const named = (move) => makePoint(centre.pointAt(centre.standardCell(parsePoint(move, 15))), 15);
  expect(['g8', 'h7', 'g7', 'i7'].map(named)).toEqual(['h9', 'h9', 'i9', 'i9']);
});
