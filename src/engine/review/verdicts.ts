/**
 * Turns each move's winning chances into judgements, accuracy and the turning point, using
 * Lichess's thresholds and formula.
 */
import { type Color, colorAfter } from '../../rules/color';
import { UNPROVED_MARGIN } from '../score';

export const JUDGEMENTS = ['opening', 'best', 'good', 'inaccuracy', 'mistake', 'blunder'] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

const severityOf = (judgement: Judgement): number => JUDGEMENTS.indexOf(judgement);

export const isError = (judgement: Judgement): boolean =>
  severityOf(judgement) > severityOf('good');

export interface MoveChances {
  /** The mover's chance before and after the move, from 0 to 1. */
  readonly before: number;
  readonly after: number;
  readonly isBest: boolean;
  readonly missesWin: boolean;
  readonly allowsWin: boolean;
  /** A stone placed before a swap aims at balance and not at winning, so it is not judged. */
  readonly isOpening: boolean;
}

/**
 * A game is treated as decided once either side's chance of winning is above this. Missing or
 * allowing a win is then still an error, but no blunder.
 */
const DECIDED = 0.95;

/** How much win probability the move lost, in percentage points. */
const dropOf = ({ before, after }: MoveChances): number => 100 * Math.max(0, before - after);

export function judge(move: MoveChances): Judgement {
  if (move.isOpening) return 'opening';
  const drop = dropOf(move);
  const throwsAway =
    (move.missesWin && move.after < DECIDED) || (move.allowsWin && move.before > 1 - DECIDED);
  if (throwsAway || drop >= 15) return 'blunder';
  if (drop >= 10) return 'mistake';
  if (drop >= 5 || move.missesWin || move.allowsWin) return 'inaccuracy';
  return move.isBest ? 'best' : 'good';
}

/** The mean over a side's moves, from 0 to 100; 100 if it made none. */
export function accuracyOf(moves: readonly MoveChances[], color: Color): number {
  const accuracies = moves
    .filter((move, index) => !move.isOpening && colorAfter(index) === color)
    .map((move) =>
      Math.max(0, Math.min(100, 103.1668 * Math.exp(-0.043544 * dropOf(move)) - 2.1669)),
    );
  if (accuracies.length === 0) return 100;
  return Number(
    (accuracies.reduce((sum, accuracy) => sum + accuracy) / accuracies.length).toFixed(1),
  );
}

/**
 * Returns the number of the move that lost the game. Only the loser's errors after the winner's
 * chance was last 50% or less are considered. The most severe is chosen, and the latest among
 * equals. If there were only small slips, it is the one that took the loser below 50%. An
 * error in a position that was already lost did not lose the game.
 */
export function turningPointOf(moves: readonly MoveChances[], winner: Color | null): number | null {
  if (winner === null) return null;
  let turning: { number: number; severity: number } | null = null;
  for (const [index, move] of moves.entries()) {
    const isWinners = colorAfter(index) === winner;
    const judgement = judge(move);
    const severity = severityOf(judgement);
    const wasStillOpen = !isWinners && move.before > UNPROVED_MARGIN;
    const isCandidate = wasStillOpen && (isError(judgement) || move.before >= 0.5);
    if ((isWinners ? move.after : 1 - move.after) <= 0.5) turning = null;
    else if (isCandidate && severity >= (turning?.severity ?? 0))
      turning = { number: index + 1, severity };
  }
  return turning?.number ?? null;
}
