/** The rules word for word, slowly, on plain rows of text. It shares no logic with the referee. */
import { allPoints, along, DIRECTIONS } from './positions';

const at = (rows, { row, col }) => rows[row - 1]?.[col - 1];
const same = (a, b) => a.row === b.row && a.col === b.col;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const put = (rows, { row, col }, symbol) =>
  rows.with(row - 1, rows[row - 1].slice(0, col - 1) + symbol + rows[row - 1].slice(col));

/** Every stretch of `length` points that covers `point`, with the two points just outside it. */
const windows = (point, direction, length) =>
  range(1 - length, 0).map((start) => ({
    inside: range(start, start + length - 1).map((step) => along(point, direction, step)),
    ends: [along(point, direction, start - 1), along(point, direction, start + length)],
  }));

const exactRun = (rows, point, direction, length, symbol = 'X') =>
  windows(point, direction, length).find(
    ({ inside, ends }) =>
      inside.every((p) => at(rows, p) === symbol) && ends.every((p) => at(rows, p) !== symbol),
  );

const emptyNear = (rows, point, direction) =>
  range(-4, 4)
    .map((step) => along(point, direction, step))
    .filter((p) => at(rows, p) === '.');

/** A four is known by its four stones, so one that can be completed twice still counts once. */
function countFours(rows, point, direction) {
  const fours = emptyNear(rows, point, direction).flatMap((gap) => {
    const five = exactRun(put(rows, gap, 'X'), point, direction, 5);
    return five ? JSON.stringify(five.inside.filter((p) => !same(p, gap))) : [];
  });
  return new Set(fours).size;
}

function makesStraightFour(before, gap, point, direction) {
  const rows = put(before, gap, 'X');
  const four = exactRun(rows, point, direction, 4);
  const completes = (end) =>
    at(rows, end) === '.' && exactRun(put(rows, end, 'X'), point, direction, 5);
  return four?.inside.some((p) => same(p, gap)) && four.ends.every(completes);
}

function hasRealThree(rows, point, direction) {
  return emptyNear(rows, point, direction).some(
    (gap) =>
      makesStraightFour(rows, gap, point, direction) && literalVerdict(rows, gap) === 'legal',
  );
}

export function literalVerdict(before, point) {
  const rows = put(before, point, 'X');
  if (DIRECTIONS.some((direction) => exactRun(rows, point, direction, 5))) return 'five';
  const sixes = DIRECTIONS.flatMap((direction) => windows(point, direction, 6));
  if (sixes.some(({ inside }) => inside.every((p) => at(rows, p) === 'X'))) return 'overline';
  const fours = DIRECTIONS.reduce((sum, direction) => sum + countFours(rows, point, direction), 0);
  if (fours >= 2) return 'double_four';
  const threes = DIRECTIONS.filter((direction) => hasRealThree(rows, point, direction));
  return threes.length >= 2 ? 'double_three' : 'legal';
}

export const literalForbiddenPoints = (rows) =>
  allPoints(rows.length)
    .filter((point) => at(rows, point) === '.')
    .map((point) => ({ ...point, reason: literalVerdict(rows, point) }))
    .filter(({ reason }) => reason !== 'five' && reason !== 'legal');

export function literalWinningStones(before, point, color, rules) {
  const [own, opposing] = color === 'black' ? 'XO' : 'OX';
  const rows = put(before, point, own);
  const longerWins = rules === 'freestyle' || (rules === 'renju' && color === 'white');
  const stones = DIRECTIONS.flatMap((direction) => windows(point, direction, 5))
    .filter(({ inside }) => inside.every((p) => at(rows, p) === own))
    .filter(({ ends }) => longerWins || ends.every((p) => at(rows, p) !== own))
    .filter(({ ends }) => rules !== 'caro' || ends.some((p) => at(rows, p) !== opposing))
    .flatMap(({ inside }) => inside);
  // A stone of a long row may lie too far from the point to share a window of five with it.
  for (const direction of longerWins ? DIRECTIONS : []) {
    for (const length of range(6, rows.length)) {
      stones.push(...(exactRun(rows, point, direction, length, own)?.inside ?? []));
    }
  }
  return stones.filter((stone, index) => stones.findIndex((p) => same(p, stone)) === index);
}
