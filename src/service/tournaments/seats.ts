/**
 * Who may act in a tournament's game. Such a game stores no tokens and asks its tournament, so one
 * token serves an entrant in every round, and a new one works at once on every server.
 */
import { notAllowed } from '../../errors/refusal';
import type { Game } from '../../game/game';
import { bySeat } from '../../game/seat';
import type { StoredGame } from '../../store/games/game-store';
import { entrantsOfGame } from '../../tournament/games';
import type { Tournament } from '../../tournament/tournament';
import type { Bearer } from '../games/seat-auth';
import { nullIfTournamentDeleted, type TournamentLedger } from './ledger';
import { checkArbiter } from './roles';

export class TournamentSeats {
  constructor(private readonly ledger: TournamentLedger) {}

  /** The game with its entrants' tokens as its seats'. Any other game is given as it is. */
  async withTokens(stored: StoredGame): Promise<StoredGame> {
    const tournament = await this.tournamentOf(stored.game);
    const entrants = tournament && entrantsOfGame(tournament, stored.game);
    return entrants
      ? { ...stored, tokenHashes: bySeat((seat) => entrants[seat].tokenHash) }
      : stored;
  }

  async checkArbiterOf(game: Game, bearer: Bearer): Promise<void> {
    const tournament = await this.tournamentOf(game);
    if (tournament) return checkArbiter(tournament, bearer);
    throw notAllowed('no_arbiter', "This needs an arbiter, and only a tournament's game has one.");
  }

  private async tournamentOf({ settings: { tournament } }: Game): Promise<Tournament | null> {
    return tournament === null ? null : this.ledger.read(tournament).catch(nullIfTournamentDeleted);
  }
}
