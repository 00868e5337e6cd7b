import type { Tournament, TournamentStatus } from '../../tournament/tournament';
import type { TournamentSummary } from '../../tournament/view';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { decodeKeyCursor, encodeCursor } from '../database/cursors';
import { insertUnlessTakenStatement, type Statement, upsertStatement } from '../database/json-rows';
import { tournamentTopic } from '../database/topics';
import type { WriteQueue } from '../database/write-queue';
import { type GameChanges, type GameStore, type StoredGame, topicsOf } from '../games/game-store';
import { Prisma } from '../generated/sqlite/client';
import {
  changedEntrantRows,
  changedRoundRows,
  makeTournamentRow,
  parseEntrant,
  parseHeader,
  parseRound,
  parseSummary,
} from './rows';

export interface TournamentQuery {
  readonly status?: TournamentStatus;
  /** Lists those that this account owns or has entered, listed or not. */
  readonly account?: string;
  readonly limit: number;
  readonly cursor?: string;
}

export interface TournamentPage {
  readonly tournaments: readonly TournamentSummary[];
  readonly nextCursor: string | null;
}

type NewRow = ReturnType<typeof makeTournamentRow>;

/**
 * Whether the stored row is this state or follows from it. It may not if a backup was restored, or if
 * the tournament was deleted and a repeated request then made one with the same id and a new token.
 */
const isEarlierState = (known: Tournament, row: Pick<NewRow, 'version' | 'tokenHash'>): boolean =>
  known.version <= row.version && known.tokenHash === row.tokenHash;

/** Stores and loads tournaments. A write succeeds only if the tournament is still at the version that it started from. */
export class TournamentStore {
  private readonly insertUnlessTaken: Statement<NewRow, { id: string }>;
  private readonly writeEntrants: Statement<object>;
  private readonly writeRounds: Statement<object>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
    private readonly games: GameStore,
  ) {
    const { dialect } = connection;
    this.insertUnlessTaken = insertUnlessTakenStatement(dialect, 'Tournament', ['id'], 'id');
    this.writeEntrants = upsertStatement(dialect, 'TournamentEntrant');
    this.writeRounds = upsertStatement(dialect, 'TournamentRound');
  }

  /** For a tournament without entrants. False if another has its id. */
  async insert(tournament: Tournament): Promise<boolean> {
    const row = makeTournamentRow(tournament);
    const inserted = await this.queue.transaction(
      async (tx) => (await this.insertUnlessTaken(tx, [row])).at(0) ?? null,
    );
    return inserted !== null;
  }

  /**
   * Stores a change together with the games that it makes or deletes, and gives those that it made.
   * Null if the tournament, or a game to be deleted, has changed meanwhile.
   */
  save(before: Tournament, after: Tournament, games: GameChanges): Promise<StoredGame[] | null> {
    const { id: tournamentId, entrants, rounds } = after;
    const write = async (tx: Transaction): Promise<StoredGame[] | null> => {
      const added = (await this.lock(tx, before)) && (await this.games.applyChanges(tx, games));
      if (!added) return null;
      await tx.tournament.update({ where: { id: tournamentId }, data: makeTournamentRow(after) });
      await this.writeEntrants(tx, changedEntrantRows(before, after));
      await this.writeRounds(tx, changedRoundRows(before, after));
      const kept = new Set(entrants.map(({ id }) => id));
      for (const { id } of before.entrants.filter(({ id }) => !kept.has(id)))
        await tx.tournamentEntrant.deleteMany({ where: { tournamentId, id } });
      if (rounds.length < before.rounds.length) {
        const number = { gt: rounds.length };
        await tx.tournamentRound.deleteMany({ where: { tournamentId, number } });
      }
      return added;
    };
    return this.queue.transaction(write, [tournamentTopic(tournamentId), ...topicsOf(games)]);
  }

  /** False if the tournament has changed meanwhile. */
  async remove({ id, version }: Tournament): Promise<boolean> {
    const count = await this.queue.transaction(
      async (tx) => (await tx.tournament.deleteMany({ where: { id, version } })).count || null,
      [tournamentTopic(id)],
    );
    return count !== null;
  }

  async isUpToDate(tournament: Tournament): Promise<boolean> {
    const row = await this.connection.reader.tournament
      .findUnique({ where: { id: tournament.id }, select: { version: true, tokenHash: true } })
      .catch(failAsUnavailable);
    return row?.version === tournament.version && isEarlierState(tournament, row);
  }

  /**
   * With `known`, an earlier state, only the rounds that changed since are read. Several queries are
   * not one snapshot, so it reads on until the version is the same before and after them.
   */
  async load(id: string, known?: Tournament): Promise<Tournament | null> {
    const { reader } = this.connection;
    const row = await reader.tournament.findUnique({ where: { id } }).catch(failAsUnavailable);
    if (!row) return null;
    const base = known && isEarlierState(known, row) ? known : undefined;
    if (base?.version === row.version) return base;
    const [entrants, changed] = await Promise.all([
      reader.tournamentEntrant.findMany({
        where: { tournamentId: id },
        orderBy: { number: 'asc' },
      }),
      reader.tournamentRound.findMany({
        where: { tournamentId: id, version: { gt: base?.version }, number: { lte: row.round } },
      }),
    ]).catch(failAsUnavailable);
    const rounds = base?.rounds.slice(0, row.round) ?? [];
    for (const round of changed) rounds[round.number - 1] = parseRound(round);
    return this.load(id, { ...parseHeader(row), entrants: entrants.map(parseEntrant), rounds });
  }

  /** Newest first. */
  async list({ status, account, limit, cursor }: TournamentQuery): Promise<TournamentPage> {
    const key = { lt: cursor === undefined ? undefined : decodeKeyCursor(cursor) };
    const whose = account === undefined ? { listed: true } : await this.ownedOrEnteredBy(account);
    const rows = await this.connection.reader.tournament
      .findMany({ where: { ...whose, status, key }, orderBy: { key: 'desc' }, take: limit + 1 })
      .catch(failAsUnavailable);
    return {
      tournaments: rows.slice(0, limit).map(parseSummary),
      nextCursor: rows.length > limit ? encodeCursor(String(rows[limit - 1].key)) : null,
    };
  }

  /** The ids of the tournaments whose next round is due by `time`, the longest overdue first. */
  async dueBy(time: number, take: number): Promise<string[]> {
    const rows = await this.connection.reader.tournament
      .findMany({
        where: { nextRoundAt: { lte: time } },
        select: { id: true },
        orderBy: { nextRoundAt: 'asc' },
        take,
      })
      .catch(failAsUnavailable);
    return rows.map(({ id }) => id);
  }

  /** The entries are read first, because a subquery beside an OR would scan every tournament. */
  private async ownedOrEnteredBy(account: string): Promise<Prisma.TournamentWhereInput> {
    const entries = await this.connection.reader.tournamentEntrant
      .findMany({ where: { account }, select: { tournamentId: true } })
      .catch(failAsUnavailable);
    return { OR: [{ owner: account }, { id: { in: entries.map((row) => row.tournamentId) } }] };
  }

  /** Keeps other servers from changing the tournament. False if one has done so already. */
  private async lock(tx: Transaction, { id, version }: Tournament): Promise<boolean> {
    const rows = await tx.$queryRaw<unknown[]>`SELECT "key" FROM "Tournament"
      WHERE "id" = ${id} AND "version" = ${version} ${Prisma.raw(this.connection.dialect.lockRows)}`;
    return rows.length > 0;
  }
}
