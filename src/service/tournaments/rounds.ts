/** Pairing rounds, on request or when one is due, and taking them back. A round and its games are one transaction. */
import { Refusal } from '../../errors/refusal';
import type { Pairing } from '../../pairing/results';
import type { Store } from '../../store/store';
import { editEntrant } from '../../tournament/entrants';
import { gamesOfLatestRound } from '../../tournament/games';
import {
  addRound,
  checkMayPair,
  noPairing,
  pairRoundRobin,
  type RoundRequest,
  swissRequestOf,
  takeBackRound,
} from '../../tournament/rounds';
import { openBoardsOf, roundNumbered, type Tournament } from '../../tournament/tournament';
import type { Ledger } from '../games/ledger';
import { Chore } from '../jobs/chore';
import { newGameId } from '../secrets';
import type { ThrottledLog } from '../throttled-log';
import type { Time } from '../time';
import type { BoardResults } from './board-results';
import {
  type Change,
  type ChangeRequest,
  nullIfTournamentDeleted,
  type TournamentLedger,
} from './ledger';
import { SwissThread } from './swiss-thread';

export const DUE_ROUNDS_SWEEP_MS = 400;
const TOURNAMENTS_AT_ONCE = 50;

export class Rounds {
  readonly pairingWhenDue: Chore;
  private readonly duePairings = new Map<string, Promise<unknown>>();
  private readonly swiss = new SwissThread();

  constructor(
    private readonly ledger: TournamentLedger,
    private readonly games: Ledger,
    private readonly results: BoardResults,
    private readonly store: Store,
    private readonly time: Time,
    private readonly log: ThrottledLog,
  ) {
    const step = (): Promise<void> => this.startDuePairings();
    this.pairingWhenDue = new Chore(
      'look for rounds that are due',
      DUE_ROUNDS_SWEEP_MS,
      step,
      time,
      log,
    );
  }

  async pair(request: ChangeRequest, wanted: RoundRequest): Promise<Tournament> {
    const known = await this.ledger.readAsArbiter(request);
    // The last game may have ended a moment ago, on any server.
    if (openBoardsOf(known).length > 0) await this.results.scoring.run();
    return this.ledger.change(request, (tournament) => this.nextRound(tournament, wanted));
  }

  async takeBack(request: ChangeRequest, number: number): Promise<void> {
    await this.ledger.readAsArbiter(request);
    await this.ledger.change(request, async (tournament) => {
      const { boards } = roundNumbered(tournament, number);
      // Over the board, a game is an attached record, which is not the tournament's to delete.
      const ids = tournament.settings.venue === 'online' ? boards.map(({ gameId }) => gameId) : [];
      const removed = await this.games.readAll(ids);
      return { tournament: takeBackRound(tournament, number, removed), removed };
    });
  }

  async stop(): Promise<void> {
    await Promise.all([this.swiss.stop(), this.pairingWhenDue.stop()]);
    await Promise.all(this.duePairings.values());
  }

  private async nextRound(before: Tournament, wanted: RoundRequest): Promise<Change> {
    checkMayPair(before, wanted);
    const present = await this.withDeletedAccountsWithdrawn(before);
    const pairing = await this.pairingOf(present, wanted);
    const now = this.time.now();
    const tournament = addRound(present, pairing, newGameId, now);
    return { tournament, added: gamesOfLatestRound(tournament, now) };
  }

  private async pairingOf(tournament: Tournament, wanted: RoundRequest): Promise<Pairing> {
    if (tournament.settings.system === 'round_robin') return pairRoundRobin(tournament, wanted);
    const pairing = await this.swiss.pair(swissRequestOf(tournament, wanted));
    if (!pairing) throw noPairing();
    return pairing;
  }

  /** Nobody could take such an entrant's seat online. */
  private async withDeletedAccountsWithdrawn(tournament: Tournament): Promise<Tournament> {
    if (tournament.settings.venue === 'board') return tournament;
    const active = tournament.entrants.filter(({ withdrawn }) => !withdrawn);
    const deleted = await this.store.accounts.deletedAmong(
      active.flatMap(({ account }) => account ?? []),
    );
    return active
      .filter(({ account }) => account !== null && deleted.includes(account))
      .reduce((before, { id }) => editEntrant(before, id, { withdrawn: true }), tournament);
  }

  /** It does not wait for the pairings, so that a large tournament delays no other. */
  private async startDuePairings(): Promise<void> {
    const ids = await this.store.tournaments.dueBy(this.time.now(), TOURNAMENTS_AT_ONCE);
    for (const id of ids.filter((id) => !this.duePairings.has(id))) {
      const pairing = this.ledger
        .change({ id }, (before) => this.dueRound(before))
        .catch(nullIfTournamentDeleted)
        .catch((err: unknown) => this.log.warn({ err }, 'could not pair a round that is due'))
        .finally(() => this.duePairings.delete(id));
      this.duePairings.set(id, pairing);
    }
  }

  /** A round that cannot be paired is left to the arbiter. */
  private async dueRound(tournament: Tournament): Promise<Change> {
    if ((tournament.nextRoundAt ?? Infinity) > this.time.now()) return { tournament };
    return this.nextRound(tournament, { absent: [], pairings: [] }).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      return { tournament: { ...tournament, nextRoundAt: null } };
    });
  }
}
