import { shapeAround, SYMMETRIES } from '../../src/rules/symmetry';
import { movesOf, pointsOf, turnsOf } from './positions';

test('the eight symmetries are all different', () => {
  const images = SYMMETRIES.map((turn) => JSON.stringify(turn({ row: 1, col: 2 })));
  expect(new Set(images).size).toBe(8);
});

test.each([
  ['two mirrors, one between the points', 'h8 h9 h7 h6', 'i8 g8 i7 g7', 1],
  ['different distances from the mirror', 'h8 h9 h7 h6', 'i8 j8 i9 h10', 4],
  ['a single mirror', 'h8 h9 h10 h11', 'g9 i9', 1],
  ['a mirror that would swap the colours', 'h8 h9 h10 h11', 'g9 g10', 2],
  ['a diagonal mirror', 'h8 i9 j10 g7', 'h9 i8', 1],
  ['a half turn', 'h8 h9 i8 i7', 'g9 j7', 1],
  ['a half turn without a mirror', 'h8 h9 i8 i7', 'g9 j9', 2],
  ['a shape with no symmetry', 'h8 h9 j10 g7', 'g8 i8 h7 i9 g9 i7', 6],
  ['a mirror beside the edge', 'b8 b9 b7 b6', 'a8 c8', 1],
  ['passes', 'h8 pass h7 pass', 'i8 g7', 1],
])('%s: after %s, the offers %s count as %i', (_, moves, offers, count) => {
  expect(new Set(pointsOf(offers).map((p) => shapeAround(p, movesOf(moves)))).size).toBe(count);
});

test('a shape depends on neither the orientation nor the order of the stones', () => {
  const moves = movesOf('h8 h9 j10 g7');
  const [offer] = pointsOf('k6');
  for (const turn of turnsOf(15)) {
    expect(shapeAround(turn(offer), moves.map(turn).reverse())).toBe(shapeAround(offer, moves));
  }
});
