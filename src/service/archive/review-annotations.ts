/** A review as the comments and variations of an exported game. */
import type { Review, ReviewedMove } from '../../players/reviewer';
import type { Annotations, Variation } from '../../records/record';
import { percent, remarksOn, summaryOf } from '../../render/review-text';
import { COLOR_TITLES } from '../../rules/color';

export function annotationsOf(review: Review): Annotations {
  const { moves } = review;
  return {
    comment: summaryOf(review).join(' '),
    moves: moves.map((move, index) => ({
      comment: [
        `${move.judgement[0].toUpperCase()}${move.judgement.slice(1)}.`,
        `Black's chance is ${percent(move.winProbability)}.`,
        ...remarksOn(move, review),
      ].join(' '),
      variations: variationsAt(moves, index),
    })),
  };
}

/** The better line, and the win that the previous move allowed unless the game itself shows it. */
function variationsAt(moves: readonly ReviewedMove[], index: number): Variation[] {
  const { color, point, variation, missedWin } = moves[index];
  const wins = `${COLOR_TITLES[color]} wins by force.`;
  const variations: Variation[] = [];
  if (variation.length > 0)
    variations.push({ points: variation, comment: missedWin ? wins : `Better than ${point}.` });
  const allowed = index > 0 ? moves[index - 1].allowedWin : null;
  const isPlayedOut = allowed?.every((step, at) => moves.at(index + at)?.point === step);
  if (allowed && !isPlayedOut && allowed[0] !== variation[0])
    variations.push({ points: allowed, comment: wins });
  return variations;
}
