import { isForfeit } from '../../game/forfeit';
import type { Game } from '../../game/game';
import { type BySeat, bySeat } from '../../game/seat';

/** All that is needed to count a game, which may have been deleted by then. */
export interface RatedGame {
  readonly id: string;
  readonly rules: string;
  readonly endedAt: number;
  readonly accounts: BySeat<string>;
  readonly scores: BySeat<number>;
}

/** Null unless the game is over and counts towards its players' ratings. */
export function ratedGameOf(game: Game): RatedGame | null {
  const { id, settings, players, result, updatedAt } = game;
  const [player1, player2] = [players.player1.account, players.player2.account];
  if (!settings.rated || !result || !player1 || !player2) return null;
  if (result.reason === 'aborted' || result.reason === 'arbiter' || isForfeit(game)) return null;
  return {
    id,
    rules: settings.rules,
    endedAt: updatedAt,
    accounts: { player1, player2 },
    scores: bySeat((seat) => (result.player === null ? 0.5 : Number(result.player === seat))),
  };
}
