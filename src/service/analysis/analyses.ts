/** Analysis of given positions, and hints in games. */
import { gameOver } from '../../game/decide';
import type { EndReason } from '../../game/events';
import type { Game } from '../../game/game';
import { emptyPoint } from '../../game/judge-move';
import { orThrow, Refusal } from '../../errors/refusal';
import { SEATS } from '../../game/seat';
import { BASE_SETTINGS, checkSettings } from '../../game/settings';
import { startGame } from '../../game/start';
import type { Hint } from '../../players/adviser';
import {
  type AnalysisResult,
  type AnalysisLimits,
  positionAfter,
  type AnalysisRequest,
} from '../../players/analyst';
import type { Pool } from '../../players/pool';
import { interleave } from '../../players/stones';
import { Board } from '../../rules/board';
import { type Color, COLORS } from '../../rules/color';
import type { Point } from '../../rules/point';
import { RULE_SETS, type RuleName } from '../../rules/rule-set';
import { winningStones } from '../../rules/win';

const ENDINGS_BY_A_MOVE: readonly EndReason[] = [
  'five',
  'forbidden_move',
  'board_full',
  'double_pass',
];

interface Setup extends Readonly<Record<Color, readonly string[]>> {
  readonly toMove: Color;
}

export interface GivenPosition {
  readonly rules: RuleName;
  readonly size: number;
  /** Either the moves in order, or each colour's stones and whose turn it is. */
  readonly position: readonly string[] | Setup;
}

type Position = Omit<AnalysisRequest, keyof AnalysisLimits>;

export class Analyses {
  constructor(private readonly pool: Pool) {}

  analyse(
    { rules, size, position }: GivenPosition,
    effort: AnalysisLimits,
    signal: AbortSignal,
  ): Promise<AnalysisResult> {
    const question =
      'toMove' in position
        ? positionOfSetup(rules, size, position)
        : currentPosition(
            orThrow(startGame('analysis', { ...BASE_SETTINGS, rules, size }, position, 0)),
          );
    return this.pool.run('background', 'analysis', { ...question, ...effort }, signal);
  }

  /**
   * Analyses the current position and advises on the next step. With `moveCount`, it analyses the
   * position after that many moves, and gives no advice.
   */
  async hint(
    game: Game,
    moveCount: number | undefined,
    effort: AnalysisLimits,
    signal: AbortSignal,
  ): Promise<Hint> {
    const isBetweenPeople = SEATS.every((seat) => !game.players[seat].computer);
    if (!game.result && game.settings.access === 'tokens' && isBetweenPeople) {
      throw new Refusal(
        'not_permitted',
        'There are no hints while two people play a token game. Review it afterwards.',
        { kind: 'hint_in_token_game' },
      );
    }
    if (moveCount === undefined) {
      if (game.result) throw gameOver(game.result);
      return this.pool.run('background', 'hint', { game, ...effort }, signal);
    }
    const question = { ...earlierPosition(game, moveCount), ...effort };
    return { ...(await this.pool.run('background', 'analysis', question, signal)), advice: null };
  }
}

function currentPosition(game: Game): Position {
  if (game.result) throw gameOver(game.result);
  return positionAfter(game, game.moves.length);
}

function earlierPosition(game: Game, moveCount: number): Position {
  const limit = game.moves.length;
  if (moveCount > limit) {
    throw new Refusal('not_found', `There is no move ${moveCount}: the game has ${limit}.`, {
      kind: 'position',
      limit,
    });
  }
  if (moveCount === limit && game.result && ENDINGS_BY_A_MOVE.includes(game.result.reason)) {
    throw new Refusal(
      'game_over',
      `There is nothing to analyse: move ${limit} ended the game. Ask for an earlier position.`,
      { kind: 'position_decided' },
    );
  }
  return positionAfter(game, moveCount);
}

/**
 * Any count of stones is accepted, since passes can explain it. Only a board on which play cannot
 * go on is refused.
 */
function positionOfSetup(rules: RuleName, size: number, setup: Setup): Position {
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
      { kind: 'position_decided' },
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
