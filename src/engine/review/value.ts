import { Score, winProbability } from '../score';

/** What a review knows about a position, from the point of view of one player. */
export interface Value {
  readonly score: number;
  /**
   * If the result is proved, a line from the side to move until the five, and `score` says who wins.
   * It is empty where the game is already won.
   */
  readonly proof: readonly number[] | null;
}

export const isWon = ({ score }: Pick<Value, 'score'>): boolean => score > Score.Decided;
export const isLost = ({ score }: Pick<Value, 'score'>): boolean => score < -Score.Decided;

export const estimated = (score: number): Value => ({ score, proof: null });
export const provedWin = (proof: readonly number[]): Value => ({
  score: Score.Win - proof.length,
  proof,
});
export const provedLoss = (proof: readonly number[]): Value => ({
  score: proof.length - Score.Win,
  proof,
});

/**
 * Turns the value of a position for the side to move into its value for the player who moved last.
 * Wins and losses are counted from before that move, so they are one ply further away.
 */
export const forPreviousPlayer = ({ score, proof }: Value): Value => ({
  score: Math.abs(score) > Score.Decided ? Math.sign(score) - score : 0 - score,
  proof,
});

/** How much win probability is lost by choosing `played` in place of `other`. */
export const costOf = (played: Pick<Value, 'score'>, other: Pick<Value, 'score'>): number =>
  winProbability(other.score) - winProbability(played.score);
