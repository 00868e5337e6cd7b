/**
 * Brings results to the boards. A game's ending is noted in the outbox by the transaction that ends
 * it, and the note is deleted only after the board has the result. A crash can therefore repeat the
 * scoring, which changes nothing, but cannot lose it.
 */
import { isRefusal, orThrow, Refusal } from '../../errors/refusal';
import type { Command } from '../../game/commands';
import { decide, timeoutOf } from '../../game/decide';
import { colorOf, type Game } from '../../game/game';
import { turnOf } from '../../game/turn';
import { type BoardResult, isPlayed, winnerOf } from '../../pairing/results';
import type { Store } from '../../store/store';
import {
  boardAt,
  type BoardPlace,
  enterResult,
  type ResultEntry,
  scoreGames,
} from '../../tournament/board-results';
import type { Tournament } from '../../tournament/tournament';
import { type Ledger, nullIfDeleted } from '../games/ledger';
import { Chore } from '../jobs/chore';
import { READ_WAIT_MS } from '../jobs/timeouts';
import type { ThrottledLog } from '../throttled-log';
import { type Time, within } from '../time';
import {
  type Change,
  type ChangeRequest,
  nullIfTournamentDeleted,
  type TournamentLedger,
} from './ledger';

/** A game is scored as soon as it ends. This finds those whose server died first. */
export const SCORING_SWEEP_MS = 1200;
const GAMES_PER_STEP = 250;

export class BoardResults {
  readonly scoring: Chore;
  /** By tournament, the run that is to score a game which this server has just ended. */
  private readonly runs = new Map<string, Promise<void>>();

  constructor(
    private readonly ledger: TournamentLedger,
    private readonly games: Ledger,
    private readonly store: Store,
    private readonly time: Time,
    log: ThrottledLog,
  ) {
    const step = (): Promise<boolean> => this.scoreSome();
    this.scoring = new Chore('score tournament games', SCORING_SWEEP_MS, step, time, log);
  }

  /** Call it after each commit to a game. */
  noteChange({ settings: { tournament }, result }: Game): void {
    if (tournament === null || !result) return;
    const run = this.scoring.run();
    this.runs.set(tournament, run);
    void run.then(() => this.runs.get(tournament) === run && this.runs.delete(tournament));
  }

  /** Waits briefly for the games that this server has just ended to be scored. */
  async untilScored(id: string): Promise<void> {
    const run = this.runs.get(id);
    if (run) await within(this.time, READ_WAIT_MS, run);
  }

  async enter(request: ChangeRequest, place: BoardPlace, entry: ResultEntry): Promise<Tournament> {
    const { settings } = await this.ledger.readAsArbiter(request);
    const isOnline = settings.venue === 'online';
    if (!isOnline && typeof entry.gameId === 'string') await this.checkIsRecord(entry.gameId);
    let hasEndedGame = false;
    const write = async (before: Tournament): Promise<Change> => {
      const tournament = enterResult(before, place, entry, this.time.now());
      const { gameId, result } = boardAt(tournament, place);
      // The game is ended first. If the server dies before the board is written, scoring gives the
      // board this same result.
      if (isOnline && gameId && result && (await this.endGame(gameId, result).catch(nullIfDeleted)))
        hasEndedGame = true;
      return { tournament };
    };
    return this.ledger.change(request, write).catch((error: unknown) => {
      // Once the game is ended, it is too late to refuse for another server's change.
      if (!hasEndedGame || !isRefusal(error, 'version_conflict')) throw error;
      return this.ledger.change({ id: request.id }, write);
    });
  }

  private async checkIsRecord(gameId: string): Promise<void> {
    const { game } = await this.games.read(gameId);
    if (game.settings.source === null)
      throw Refusal.ofField('gameId', 'expected the id of an imported game');
  }

  /** False if the game was over already. */
  private endGame(id: string, result: BoardResult): Promise<boolean> {
    return this.games.inOrder(id, async () => {
      // If another server changes the game first, the append gives null.
      for (;;) {
        const stored = await this.games.current(id);
        const { game } = stored;
        if (game.result) return false;
        const now = this.time.now();
        const event = timeoutOf(game, now) ?? orThrow(decide(game, endingOf(game, result), now));
        if (await this.games.append(stored, event)) return true;
      }
    });
  }

  private async scoreSome(): Promise<boolean> {
    const items = await this.store.outbox.oldest('score_game', GAMES_PER_STEP);
    if (items.length === 0) return false;
    const scores = items.map(({ payload }) => payload);
    const scoreIn = (id: string): Promise<unknown> =>
      this.ledger
        .change({ id }, (before) => ({ tournament: scoreGames(before, scores, this.time.now()) }))
        .catch(nullIfTournamentDeleted);
    await Promise.all([...new Set(scores.map(({ tournament }) => tournament))].map(scoreIn));
    await this.store.outbox.consume(items);
    return items.length === GAMES_PER_STEP;
  }
}

function endingOf(game: Game, result: BoardResult): Command {
  const winner = winnerOf(result);
  return {
    type: 'end',
    player: turnOf(game).player,
    winner: winner && colorOf(game, winner),
    reason: 'arbiter',
    manner: isPlayed(result) ? undefined : 'forfeit',
  };
}
