/** A search of every sequence of fours, and crowded boards to try it on. It knows only the referee's rules. */
import { pick } from '../../src/engine/random';
import { interleave } from '../../src/players/stones';
import { Board, EMPTY } from '../../src/rules/board';
import { COLORS, opposite } from '../../src/rules/color';
import { isOnBoard } from '../../src/rules/point';
import { allPoints, along, DIRECTIONS } from '../rules/positions';
import { isLegal, makesFive } from './positions';

const emptyPointsInLine = (board, point, reach) =>
  DIRECTIONS.flatMap((direction) =>
    Array.from({ length: 2 * reach + 1 }, (_, index) => along(point, direction, index - reach)),
  ).filter((near) => isOnBoard(near, board.size) && !board.colorAt(near));

/** Whether `attacker`, to move, wins by fours. Undefined if that takes over `mostPositions` to tell. */
export function winsByFours(board, rules, attacker, mostPositions) {
  const defender = opposite(attacker);
  const points = allPoints(board.size).filter((point) => !board.colorAt(point));
  const failed = new Set();
  const fivesOf = (color, among) =>
    among.filter((point) => !board.colorAt(point) && makesFive(board, point, color, rules));

  /** Only saves time: a four needs three more stones on one of its lines. */
  const hasThreeInLine = (point) => {
    const index = board.indexOf(point);
    const own = COLORS.indexOf(attacker) + 1;
    return board.steps.some(
      (step) =>
        [-4, -3, -2, -1, 1, 2, 3, 4].filter((far) => board.cells[index + far * step] === own)
          .length >= 3,
    );
  };

  function after(point, color, next) {
    board.place(point, color);
    const wins = next();
    board.cells[board.indexOf(point)] = EMPTY;
    return wins;
  }

  function attack() {
    const key = board.cells.join('');
    if (failed.has(key) || failed.size > mostPositions) return false;
    const threats = fivesOf(defender, points);
    const wins = points.some(
      (point) =>
        !board.colorAt(point) &&
        hasThreeInLine(point) &&
        isLegal(board, point, attacker, rules) &&
        after(point, attacker, () => fivesOf(defender, threats).length === 0 && defend(point)),
    );
    if (!wins) failed.add(key);
    return wins;
  }

  function defend(four) {
    const fives = fivesOf(attacker, emptyPointsInLine(board, four, 4));
    const loses = (point) =>
      !isLegal(board, point, defender, rules) ||
      after(point, defender, () => fivesOf(attacker, fives).length > 0 || attack());
    return fives.length > 0 && emptyPointsInLine(board, four, 5).every(loses);
  }

  const wins = fivesOf(attacker, points).length > 0 || attack();
  return failed.size > mostPositions ? undefined : wins;
}

/** Closed threes for Black on 26x26 that have nothing to do with each other, clear of the bottom left. */
export function uselessFours() {
  const stones = { black: [], white: [] };
  for (const row of [1, 6, 11, 16]) {
    for (const col of [1, 7, 13, 19]) {
      stones.white.push({ row, col });
      stones.black.push(...[1, 2, 3].map((far) => ({ row, col: col + far })));
    }
  }
  return stones;
}

/**
 * Moves that scatter stones over `density` of the board. No stone gives anyone a five to play, or the
 * side to move a win in two moves, so the wins that remain are long.
 */
export function crowdedBoard(rules, size, density, random) {
  const board = new Board(size);
  const stones = { black: [], white: [] };
  const toMove = pick(COLORS, random);
  const points = allPoints(size);
  const fivesThrough = (point, color) =>
    emptyPointsInLine(board, point, 4).filter((gap) => makesFive(board, gap, color, 'freestyle'));
  const forks = (point) => {
    board.place(point, toMove);
    const fives = fivesThrough(point, toMove);
    board.cells[board.indexOf(point)] = EMPTY;
    return fives.length > 1;
  };
  for (let tries = 0; tries < density * points.length; tries++) {
    const [point, color] = [pick(points, random), pick(COLORS, random)];
    if (board.colorAt(point)) continue;
    board.place(point, color);
    const isTooEasy =
      fivesThrough(point, color).length > 0 ||
      (color === toMove && emptyPointsInLine(board, point, 4).some(forks));
    if (isTooEasy) board.cells[board.indexOf(point)] = EMPTY;
    else stones[color].push(point);
  }
  return interleave(stones, toMove);
}
