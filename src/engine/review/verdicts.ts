/** From each move's chances to judgements, accuracy and the turning point, on Lichess's scale. */
import { type Color, colorAfter } from '../../rules/color';

export const JUDGEMENTS = ['best', 'good', 'inaccuracy', 'mistake', 'blunder'] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

export interface Weighed {
  /** The mover's chance before and after the move, from 0 to 1. */
  readonly before: number;
  readonly after: number;
  readonly isBest: boolean;
  readonly missesWin: boolean;
  readonly allowsWin: boolean;
  /** False for a stone of an opening protocol, which aims at balance. */
  readonly counts: boolean;
}

/** With a chance beyond this, or short of its opposite, a game is as good as decided. */
const DECIDED = 0.95;

/** In points of win probability. */
const dropOf = ({ before, after }: Weighed): number => 100 * Math.max(0, before - after);

export function judge(move: Weighed): Judgement {
  const drop = dropOf(move);
  const throwsAway =
    (move.missesWin && move.after < DECIDED) || (move.allowsWin && move.before > 1 - DECIDED);
  if (throwsAway || drop >= 15) return 'blunder';
  if (drop >= 10) return 'mistake';
  if (drop >= 5) return 'inaccuracy';
  return move.isBest ? 'best' : 'good';
}

/** The mean over a side's moves, from 0 to 100; 100 if it made none. */
export function accuracyOf(moves: readonly Weighed[], color: Color): number {
  const accuracies = moves
    .filter((move, index) => move.counts && colorAfter(index) === color)
    .map((move) =>
      Math.max(0, Math.min(100, 103.1668 * Math.exp(-0.043544 * dropOf(move)) - 2.1669)),
    );
  if (accuracies.length === 0) return 100;
  return Number(
    (accuracies.reduce((sum, accuracy) => sum + accuracy) / accuracies.length).toFixed(1),
  );
}

/**
 * Of the loser's errors since the winner last stood no better than even, the last of the gravest
 * kind. Where small slips alone lost the game, the one that crossed the middle.
 */
export function turningPointOf(moves: readonly Weighed[], winner: Color | null): number | null {
  if (winner === null) return null;
  let turning: { number: number; gravity: number } | null = null;
  for (const [index, move] of moves.entries()) {
    const isWinners = colorAfter(index) === winner;
    const gravity = JUDGEMENTS.indexOf(judge(move));
    const isError = !isWinners && (gravity > JUDGEMENTS.indexOf('good') || move.before >= 0.5);
    if ((isWinners ? move.after : 1 - move.after) <= 0.5) turning = null;
    else if (isError && gravity >= (turning?.gravity ?? 0))
      turning = { number: index + 1, gravity };
  }
  return turning?.number ?? null;
}
