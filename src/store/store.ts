import type { GameEvent } from '../game/events';
import { evolve, replay } from '../game/evolve';
import { type Game, newGame, versionOf } from '../game/game';
import { type Connection, failAsUnavailable, type NoticeListener } from './connection';
import { Health } from './health';
import { listGames, type ListQuery, type Page } from './listing';
import {
  makeFacets,
  makeGameRow,
  makeProgress,
  type NewGame,
  parseEvent,
  parseOrigin,
  type Receipt,
  type TokenHashes,
} from './rows';
import { ReviewStore } from './reviews';

import { WriteQueue } from './write-queue';

/** A game with the secrets that are stored beside it. */
export interface StoredGame {
  readonly key: number;
  readonly game: Game;
  readonly tokenHashes: TokenHashes;
  readonly receipts: readonly Receipt[];
}

export interface Addition {
  readonly event: GameEvent;
  readonly receipt: Receipt | null;
  /** For a join: the hash of the new player's token. */
  readonly tokenHash?: string;
  readonly dueAt: (after: Game) => number | null;
}

/** Durable games. A write's promise settles after its commit. */
export class Store {
  readonly reviews: ReviewStore;
  private readonly queue: WriteQueue;
  private readonly health: Health;

  constructor(private readonly connection: Connection) {
    this.queue = new WriteQueue(connection);
    this.reviews = new ReviewStore(connection, this.queue);
    this.health = new Health(connection, this.queue);
  }

  /** Whether other servers write here too, so that a cached game may be behind. */
  get isShared(): boolean {
    return this.connection.notices !== null;
  }

  get queuedWrites(): number {
    return this.queue.length;
  }

  /** Hears of other servers' writes. */
  listen(listener: NoticeListener): void {
    this.connection.notices?.listen(listener);
  }

  /** Null if a game with the same fingerprint exists. */
  async insert(fresh: NewGame): Promise<StoredGame | null> {
    const { game, tokenHashes } = fresh;
    const key = await this.queue.submit({
      kind: 'insert',
      row: makeGameRow(fresh),
      events: game.events,
    });
    return key === null ? null : { key, game, tokenHashes, receipts: [] };
  }

  /** Null if the game has moved on since `before`, or is gone. */
  async append(
    before: StoredGame,
    { event, receipt, tokenHash, dueAt }: Addition,
  ): Promise<StoredGame | null> {
    const game = evolve(before.game, event);
    const tokenHashes = tokenHash
      ? { ...before.tokenHashes, [event.player]: tokenHash }
      : before.tokenHashes;
    const key = await this.queue.submit({
      kind: 'append',
      id: game.id,
      key: before.key,
      event,
      receipt,
      progress: makeProgress(game, dueAt(game)),
      facets: event.result || event.type === 'join' ? makeFacets(game, tokenHashes) : null,
    });
    const receipts = receipt ? [...before.receipts, receipt] : before.receipts;
    return key === null ? null : { key, game, tokenHashes, receipts };
  }

  /** False if there was no such game. */
  async remove(id: string): Promise<boolean> {
    const count = await this.queue.submit({
      kind: 'other',
      id,
      run: async (tx) => (await tx.game.deleteMany({ where: { id } })).count,
    });
    return count === 1;
  }

  /** Takes over a game's overdue work until `dueAt`. False if it is not overdue, or another server was first. */
  async lease({ key, game }: StoredGame, now: number, dueAt: number | null): Promise<boolean> {
    const where = { key, version: versionOf(game), dueAt: { lte: now } };
    const count = await this.queue.submit({
      kind: 'other',
      run: async (tx) => (await tx.game.updateMany({ where, data: { dueAt } })).count,
    });
    return count === 1;
  }

  /** With `known`, an earlier state of the game, only the events since are read. */
  async load(id: string, known?: StoredGame): Promise<StoredGame | null> {
    const { reader } = this.connection;
    const row = await reader.game.findUnique({ where: { id } }).catch(failAsUnavailable);
    if (!row) return null;
    const knownVersion = known ? versionOf(known.game) : 0;
    if (known && knownVersion === row.version) return known;
    // Only a restored backup goes back in time.
    if (knownVersion > row.version) return this.load(id);
    // Two queries are not one snapshot, but the events up to the row's version never change.
    const events = await reader.event
      .findMany({
        where: { gameKey: row.key, version: { gt: knownVersion, lte: row.version } },
        orderBy: { version: 'asc' },
      })
      .catch(failAsUnavailable);
    if (knownVersion + events.length !== row.version) {
      if ((await this.versionOf(id)) === null) return null;
      throw new Error(
        `The log of the game with key ${row.key} holds ${knownVersion + events.length} of its ${row.version} events.`,
      );
    }
    const { settings, createdAt } = parseOrigin(row);
    return {
      key: row.key,
      game: replay(known?.game ?? newGame(id, settings, createdAt), events.map(parseEvent)),
      tokenHashes: { player1: row.tokenHash1, player2: row.tokenHash2 },
      receipts: [
        ...(known?.receipts ?? []),
        ...events.flatMap(({ keyHash, requestHash }) =>
          keyHash && requestHash ? { keyHash, requestHash } : [],
        ),
      ],
    };
  }

  async versionOf(id: string): Promise<number | null> {
    const row = await this.connection.reader.game
      .findUnique({ where: { id }, select: { version: true } })
      .catch(failAsUnavailable);
    return row?.version ?? null;
  }

  findByFingerprint(
    fingerprint: string,
  ): Promise<{ id: string; requestHash: string | null } | null> {
    return this.connection.reader.game
      .findUnique({ where: { fingerprint }, select: { id: true, requestHash: true } })
      .catch(failAsUnavailable);
  }

  /** The ids of the games that need the server by `time`, the most urgent first. */
  async dueBy(time: number, limit: number): Promise<string[]> {
    const rows = await this.connection.reader.game
      .findMany({
        where: { dueAt: { lte: time } },
        select: { id: true },
        orderBy: { dueAt: 'asc' },
        take: limit,
      })
      .catch(failAsUnavailable);
    return rows.map(({ id }) => id);
  }

  list(query: ListQuery): Promise<Page> {
    return listGames(this.connection.reader, query);
  }

  /** Refuses, within two seconds, unless the database can be both read and written. */
  ping(): Promise<void> {
    return this.health.check();
  }

  async close(): Promise<void> {
    await this.queue.close();
    await this.connection.close();
  }
}
