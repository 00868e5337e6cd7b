import { digest } from '../secrets';

/**
 * A puzzle shows its game's id, so its own must be as hard to guess. It depends on the game and the
 * position alone, so it stays the same when a later engine reviews the game again.
 */
export const puzzleIdOf = (gameId: string, moveCount: number): string =>
  digest(`puzzle ${gameId} ${moveCount}`);

export const isPuzzleId = (text: string): boolean => /^[\w-]{22}$/.test(text);
