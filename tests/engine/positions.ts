import { Engine, tablesFor } from '../../src/engine/engine';
import { cellOf, Layout, pointOf } from '../../src/engine/position/geometry';
import { pick } from '../../src/engine/random';
import { moveIntent } from '../../src/game/commands';
import { decide } from '../../src/game/decide';
import { evolve, makeMove } from '../../src/game/evolve';
import { newGame } from '../../src/game/game';
import { orThrow } from '../../src/errors/refusal';
import { BASE_SETTINGS } from '../../src/game/settings';
import { turnOf } from '../../src/game/turn';
import { nameCell } from '../../src/players/stones';
import { interleave } from '../../src/players/stones';
import { Board } from '../../src/rules/board';
import { colorAfter, COLORS, opposite } from '../../src/rules/color';
import { forbiddenReason } from '../../src/rules/forbidden';
import { isOnBoard, makePoint, parsePoint, PASS } from '../../src/rules/point';
import { winningStones } from '../../src/rules/win';
import { allPoints, along, DIRECTIONS, pointsOf } from '../rules/positions';

export const below = (bound, random) => Math.floor(random() * bound);

export const cellNamed = (name, size = 15) => cellOf(parsePoint(name, size));
export const namesOf = (cells, size = 15) => cells.map((cell) => nameCell(cell, size));
export const moveAt = (cell) => (cell === Layout.NoCell ? null : pointOf(cell));

/** The moves that reach stones such as `'h8 i8'`. */
export const setUp = (black, white, toMove, size = 15) =>
  interleave({ black: pointsOf(black, size), white: pointsOf(white, size) }, toMove);

/** The moves that reach a board drawn in rows of `.`, `X` and `O`. */
export function drawn(rows, toMove) {
  const stones = (symbol) =>
    allPoints(rows.length).filter(({ row, col }) => rows[row - 1][col - 1] === symbol);
  return interleave({ black: stones('X'), white: stones('O') }, toMove);
}

/** Renju, with one point left, where Black would make six. */
export const ONLY_A_FOUL_LEFT = ['XXX.XX', 'OOXXOO', 'XXOOXX', 'OOXXOO', 'XXOOXX', 'OOXXOO'];

export const boardAfter = (moves, size) =>
  Board.from(
    size,
    moves.flatMap((point, index) => (point ? { ...point, color: colorAfter(index) } : [])),
  );

export const makesFive = (board, point, color, rules) =>
  winningStones(board, point, color, rules).length > 0;

export const isLegal = (board, point, color, rules) =>
  !board.colorAt(point) &&
  !(rules === 'renju' && color === 'black' && forbiddenReason(board, point));

const engines = new Map();

/** A shared engine, with `moves` played and nothing remembered of their searches if `isFresh`. */
export function engineAt(rules, size, moves, isFresh = false) {
  const key = `${rules} ${size}`;
  if (!engines.has(key)) engines.set(key, new Engine(tablesFor(rules), size));
  const engine = engines.get(key);
  if (isFresh) engine.forget();
  engine.setUp(moves);
  return engine;
}

/** The result that the server's referee gives to `line`, played after `moves`. */
export function resultAfter(rules, size, moves, line) {
  let game = {
    ...newGame('id', { ...BASE_SETTINGS, rules, size }, 0),
    moves: moves.map((point, index) =>
      makeMove(index + 1, point ? makePoint(point, size) : PASS, size, 0),
    ),
  };
  for (const move of line) {
    const command = { ...moveIntent(move), player: turnOf(game).player };
    game = evolve(game, orThrow(decide(game, command, 0)));
  }
  return game.result;
}

/**
 * An unfinished position that is rich in threats: some broken rows, mostly of one colour, and other
 * stones until `mostEmpty` points are left. Hardly ever can a five be made at once. `spared` is shown
 * the rows alone, and gives the cells to fill last, or null to drop this position.
 */
export function tangle(
  rules,
  size,
  random,
  { rows = 4, mostEmpty = Infinity, spared = () => [] } = {},
) {
  const board = new Board(size);
  const stones = { black: [], white: [] };
  const gaps = new Map();
  const place = (point, color) => {
    if (board.colorAt(point) || makesFive(board, point, color, 'freestyle')) return false;
    board.place(point, color);
    const isFour = [...gaps.values()].some(
      (gap) => !board.colorAt(gap) && makesFive(board, gap, color, rules),
    );
    if (isFour && random() < 0.97) {
      board.cells[board.indexOf(point)] = 0;
      return false;
    }
    return stones[color].push(point);
  };

  const points = allPoints(size);
  const attacker = pick(COLORS, random);
  const centre = pick(points, random);
  for (let row = 0; row < rows; row++) {
    const through = along(centre, pick(DIRECTIONS, random), below(5, random) - 2);
    const direction = pick(DIRECTIONS, random);
    const color = random() < 0.8 ? attacker : opposite(attacker);
    const line = [-3, -2, -1, 0, 1, 2, 3]
      .map((distance) => along(through, direction, distance))
      .filter((point) => isOnBoard(point, size));
    for (const point of line) gaps.set(board.indexOf(point), point);
    for (const point of line) if (random() < 0.45) place(point, color);
    if (line.length > 0 && random() < 0.5) place(pick(line, random), opposite(color));
  }

  const toMove = random() < 0.6 ? attacker : opposite(attacker);
  const wanted = spared(interleave(stones, toMove));
  if (!wanted) return null;
  const worth = (point) =>
    Number(gaps.has(board.indexOf(point))) + 2 * Number(wanted.includes(cellOf(point)));
  const empty = points
    .filter((point) => !board.colorAt(point))
    .map((point) => ({ point, rank: random() - worth(point) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ point }) => point);
  for (const point of empty.slice(0, mostEmpty)) gaps.set(board.indexOf(point), point);
  for (const point of empty.slice(mostEmpty)) {
    const color = pick(COLORS, random);
    if (!place(point, color)) place(point, opposite(color));
  }
  return interleave(stones, toMove);
}
