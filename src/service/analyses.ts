/** Analysis of given positions, and hints in games. */
import { gameOver } from '../game/decide';
import type { Game } from '../game/game';
import { emptyPoint } from '../game/judge-move';
import { orThrow, Refusal } from '../game/refusal';
import { SEATS } from '../game/seat';
import { BASE_SETTINGS, checkSettings } from '../game/settings';
import { startGame } from '../game/start';
import { turnOf } from '../game/turn';
import type { Answer, Question } from '../players/analyst';
import type { Pool } from '../players/pool';
import { interleave, moveListOf } from '../players/stones';
import { Board } from '../rules/board';
import { type Color, COLORS } from '../rules/color';
import { allPoints, parsePoint, PASS, type Point } from '../rules/point';
import { RULE_SETS, type RuleName } from '../rules/rule-set';
import { winningStones } from '../rules/win';
import { isInZone } from '../rules/zone';

export type Effort = Pick<Question, 'lines' | 'timeMs'>;

export interface Setup extends Readonly<Record<Color, readonly string[]>> {
  readonly toMove: Color;
}

export interface Subject {
  readonly rules: RuleName;
  readonly size: number;
  /** Moves, or stones in no order. */
  readonly position: readonly string[] | Setup;
}

type Asked = Omit<Question, keyof Effort>;

export class Analyses {
  constructor(private readonly pool: Pool) {}

  analyse(
    { rules, size, position }: Subject,
    effort: Effort,
    signal: AbortSignal,
  ): Promise<Answer> {
    const asked =
      'toMove' in position
        ? askOfSetup(rules, size, position)
        : askOfGame(orThrow(startGame('analysis', { ...BASE_SETTINGS, rules, size }, position, 0)));
    return this.pool.run('background', 'analysis', { ...asked, ...effort }, signal);
  }

  hint(game: Game, effort: Effort, signal: AbortSignal): Promise<Answer> {
    const asked = askOfGame(game);
    if (game.settings.access === 'tokens' && SEATS.every((seat) => !game.players[seat].computer)) {
      throw new Refusal(
        'not_permitted',
        'There are no hints while two people play a token game. Review it afterwards.',
      );
    }
    return this.pool.run('background', 'analysis', { ...asked, ...effort }, signal);
  }
}

function askOfGame(game: Game): Asked {
  if (game.result) throw gameOver(game.result);
  const { rules, size } = game.settings;
  return {
    rules,
    size,
    moves: moveListOf(game.moves),
    followsPass: game.moves.at(-1)?.point === PASS,
    among: allowedPoints(game),
  };
}

/** Undefined where any empty point will do. */
function allowedPoints(game: Game): Point[] | undefined {
  const { size } = game.settings;
  const { zone, offers } = turnOf(game);
  if (offers.length > 0) return offers.map((offer) => parsePoint(offer, size));
  if (!zone) return undefined;
  const board = Board.from(size, game.moves);
  return allPoints(size).filter((point) => isInZone(point, zone, size) && !board.colorAt(point));
}

/** Passes can explain any count of stones, so only a board that no game can go on from is refused. */
function askOfSetup(rules: RuleName, size: number, setup: Setup): Asked {
  orThrow(checkSettings({ ...BASE_SETTINGS, rules, size }));
  const board = new Board(size);
  const place = (color: Color): Point[] =>
    setup[color].map((given) => {
      const point = orThrow(emptyPoint(board, given));
      board.place(point, color);
      return point;
    });
  const stones = { black: place('black'), white: place('white') };
  const winner = COLORS.find((color) =>
    stones[color].some((point) => winningStones(board, point, color, rules).length > 0),
  );
  if (winner || board.isFull()) {
    throw new Refusal(
      'game_over',
      `There is nothing to analyse: ${winner ? `${winner} has five in a row` : 'the board is full'}.`,
    );
  }
  const isInLongRow = (point: Point): boolean =>
    winningStones(board, point, 'black', 'freestyle').length > 0;
  if (RULE_SETS[rules].hasForbiddenPoints && stones.black.some(isInLongRow)) {
    throw new Refusal(
      'forbidden_move',
      'Black has an overline, which Renju forbids. Remove one of its stones.',
      { reason: 'overline' },
    );
  }
  return { rules, size, moves: interleave(stones, setup.toMove), followsPass: false };
}
