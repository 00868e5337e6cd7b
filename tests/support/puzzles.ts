export const words = (text) => text.split(' ').filter(Boolean);

/** Black wins by a four and a three, at k8 or at l8. White has an open three, so a quiet move loses. */
export const POSITION = words('h8 g8 i8 a15 j8 o15 k9 o1 k10 c3 l7 c4 l6 c5');
/** A game in which Black overlooks that. */
export const MISSED = [...POSITION, ...words('a1 c6 c7 c2')];
export const SOLUTION = words('k8 l8 k7 k6 k11');

/**
 * Stands in for the review, which takes far longer than finding the puzzles. It knows nothing of
 * who is winning, so every position is examined, and quickly.
 */
export const evenReview = (game) => ({
  moves: game.moves.map(({ number, color, point }) => ({
    number,
    color,
    point,
    winProbability: 0.5,
    missedWin: null,
  })),
});
