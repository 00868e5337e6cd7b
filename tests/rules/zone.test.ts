import { describeZone, isInZone } from '../../src/rules/zone';
import { allPoints, pointsOf } from './positions';

const pointsIn = (zone) => allPoints(15).filter((point) => isInZone(point, zone, 15));

test.each([
  [1, 'h8 h8'],
  [3, 'g9 i7'],
  [5, 'f10 j6'],
  [7, 'e11 k5'],
  [9, 'd12 l4'],
])('the central square of side %i has the corners %s, and outside is the rest', (side, corners) => {
  const [first, last] = pointsOf(corners);
  const within = ({ row, col }) =>
    row >= first.row && row <= last.row && col >= first.col && col <= last.col;
  expect(pointsIn({ inside: side })).toEqual(allPoints(15).filter(within));
  expect(pointsIn({ outside: side })).toEqual(allPoints(15).filter((point) => !within(point)));
});

test.each([
  [{ inside: 1 }, 'on the centre point'],
  [{ inside: 5 }, 'inside the central 5x5 square'],
  [{ outside: 7 }, 'outside the central 7x7 square'],
])('%j reads "%s"', (zone, text) => {
  expect(describeZone(zone)).toBe(text);
});
