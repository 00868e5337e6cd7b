/** What the engine finds in a finished game: its review and its puzzles, which are stored together. */
import type { Game } from '../../game/game';
import type { Pool } from '../../players/pool';
import { findPuzzles } from '../../players/puzzles/finder';
import { type Review, reviewGame } from '../../players/reviewer';
import type { NewPuzzle } from '../../store/puzzles/puzzle-rows';
import { puzzleIdOf } from '../puzzles/puzzle-id';

export interface Findings {
  readonly review: Review;
  readonly puzzles: readonly NewPuzzle[];
}

/** Rejects once `signal` aborts. `onStep` is called for each move that has been reviewed. */
export async function reviewWithPuzzles(
  game: Game,
  pool: Pool,
  signal: AbortSignal,
  onStep: () => void = () => {},
): Promise<Findings> {
  async function whole<Outcome>(search: () => Promise<Outcome>): Promise<Outcome> {
    signal.throwIfAborted();
    const outcome = await search();
    // A search that was cut short must not be stored.
    signal.throwIfAborted();
    return outcome;
  }

  const review = await reviewGame(game, (job) =>
    whole(() => pool.runAdmitted('background', 'reviewMove', job, signal)).finally(onStep),
  );
  const found = await findPuzzles(game, review, (job) =>
    whole(() => pool.runAdmitted('background', 'examinePosition', job, signal)),
  );
  const { rules, size } = game.settings;
  const points = game.moves.map(({ point }) => point);
  const puzzles = found.map(({ moveCount, ...win }) => ({
    id: puzzleIdOf(game.id, moveCount),
    rules,
    size,
    moves: points.slice(0, moveCount).join(' '),
    ...win,
  }));
  return { review, puzzles };
}
