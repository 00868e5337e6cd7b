/** Tries every move and the pass, and knows only the referee's rules. */
import { EMPTY } from '../../src/rules/board';
import { opposite } from '../../src/rules/color';
import { allPoints } from '../rules/positions';
import { isLegal, makesFive } from './positions';

/** Whether `winner` can force a five in at most `plies`. Its own pass would be answered by another. */
export function canForceWin(board, rules, winner, toMove, plies = Infinity) {
  const points = allPoints(board.size).filter((point) => !board.colorAt(point));
  const loser = opposite(winner);
  const known = new Map();

  const hasFive = (color) =>
    points.some((point) => !board.colorAt(point) && makesFive(board, point, color, rules));

  function after(point, color, next) {
    board.place(point, color);
    const wins = next();
    board.cells[board.indexOf(point)] = EMPTY;
    return wins;
  }

  function attack(left) {
    const key = points.reduce((text, point) => text + board.cells[board.indexOf(point)], `${left}`);
    if (!known.has(key)) {
      const wins = (point) =>
        isLegal(board, point, winner, rules) && after(point, winner, () => defend(left - 1));
      known.set(key, hasFive(winner) || (left >= 3 && points.some(wins)));
    }
    return known.get(key);
  }

  function defend(left) {
    const loses = (point) =>
      !isLegal(board, point, loser, rules) || after(point, loser, () => attack(left - 1));
    return !hasFive(loser) && attack(left - 1) && points.every(loses);
  }

  return toMove === winner ? attack(plies) : defend(plies);
}
