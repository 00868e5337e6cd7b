import { Board } from '../rules/board';
import { opposite } from '../rules/color';
import { type ForbiddenReason, forbiddenReason } from '../rules/forbidden';
import { isOnBoard, makePoint, parsePoint, PASS, type Point } from '../rules/point';
import { RULE_SETS } from '../rules/rule-set';
import { winningStones } from '../rules/win';
import { describeZone, isInZone } from '../rules/zone';
import type { Leniency, MoveIntent } from './commands';
import type { JudgedEvent } from './events';
import { type Game, resultOf } from './game';
import { Refusal } from '../errors/refusal';
import type { Turn } from './turn';

const FORBIDDEN_SHAPES: Record<ForbiddenReason, string> = {
  overline: 'an overline',
  double_four: 'a double four',
  double_three: 'a double three',
};

export function judgeMove(
  game: Game,
  intent: MoveIntent,
  turn: Turn,
  leniency: Leniency,
): JudgedEvent | Refusal {
  if (intent.type === 'pass') {
    const isSecond = game.moves.at(-1)?.point === PASS;
    return isSecond && !leniency.passesDoNotDraw
      ? { type: 'pass', result: resultOf(game, null, 'double_pass') }
      : { type: 'pass' };
  }
  const { rules, size, onForbidden } = game.settings;
  const { color, zone } = turn;
  const board = Board.from(size, game.moves);
  const point = emptyPoint(board, intent.point);
  if (point instanceof Refusal) return point;

  const move = { type: 'move', point: makePoint(point, size) } as const;
  if (zone && !isInZone(point, zone, size)) {
    return new Refusal(
      'outside_zone',
      `This stone goes ${describeZone(zone)}, and ${move.point} is not.`,
      { point: move.point, zone },
    );
  }

  const isRestricted =
    RULE_SETS[rules].hasForbiddenPoints && color === 'black' && !leniency.forbiddenStones;
  const reason = isRestricted && forbiddenReason(board, point);
  if (reason && onForbidden === 'lose')
    return { ...move, result: resultOf(game, opposite(color), 'forbidden_move') };
  if (reason) {
    const detail = `${move.point} is forbidden to Black: it makes ${FORBIDDEN_SHAPES[reason]}. Play elsewhere.`;
    return new Refusal('forbidden_move', detail, { point: move.point, reason });
  }

  board.place(point, color);
  const line = winningStones(board, point, color, rules).map((stone) => makePoint(stone, size));
  if (line.length > 0) return { ...move, result: resultOf(game, color, 'five', line) };
  return board.isFull() ? { ...move, result: resultOf(game, null, 'board_full') } : move;
}

export function emptyPoint(board: Board, given: string | Point): Point | Refusal {
  const { size } = board;
  const point = typeof given === 'string' ? parsePoint(given, size) : given;
  if (!isOnBoard(point, size)) {
    const detail =
      typeof given === 'string'
        ? `${given} is off the board, which runs from a1 to ${makePoint({ row: 1, col: size }, size)}.`
        : `Row ${given.row}, col ${given.col} is off the board: both run from 1 to ${size}.`;
    const place = typeof given === 'string' ? { point: given } : given;
    return new Refusal('out_of_bounds', detail, { ...place, size });
  }
  const stone = board.colorAt(point);
  return stone
    ? new Refusal(
        'occupied',
        `${makePoint(point, size)} already holds a ${stone} stone. Choose an empty point.`,
        { point: makePoint(point, size), color: stone },
      )
    : point;
}
