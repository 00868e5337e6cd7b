export const numbers = (count) => Array.from({ length: count }, (_, index) => String(index + 1));

export const boardsInWords = ({ boards }) =>
  boards.map(({ player1, player2 }) => `${player1}-${player2}`).join(' ');

const RESULTS = { w: '1-0', l: '0-1', d: '1/2-1/2', W: '+-', L: '-+', X: '--', '?': null };

/**
 * A round such as `'1w4 5d2 bye3'`. The letter is player1's win, loss or draw, a capital for a
 * forfeit, X for a double one, or a question mark for no result yet.
 */
export function roundOf(text) {
  const boards = [...text.matchAll(/(\d+)([wldWLX?])(\d+)/g)].map(
    ([, player1, letter, player2]) => ({ player1, player2, result: RESULTS[letter] }),
  );
  return { boards, bye: /bye(\d+)/.exec(text)?.[1] ?? null };
}
