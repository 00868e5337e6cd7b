/**
 * Counts many waiting games together, in short steps between which moves are served.
 *
 * A game's positions lie all over the index, so writing game after game changes a page of the database
 * for each row. A batch writes its rows in the index's order instead, so that one page takes several.
 * Its games leave the outbox last, and every step may be repeated, so a crash loses only time.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import type { WriteQueue } from '../database/write-queue';
import type { ExplorerGame } from '../generated/sqlite/client';
import type { OutboxItem, OutboxStore } from '../jobs/outbox-store';
import type { Counter } from './counter';
import { parseFinishedGame, readRawGames } from './finished-games';
import { makeGameRow, makeVisitRows, type VisitRow } from './rows';

/** Their rows are held in memory. They are read from the outbox in one go, and deleted from it in one. */
export const GAMES_PER_BATCH = 4096;

/** Rows are grouped by this many leading bits of their position. A sort would stall the server. */
const BUCKET_BITS = 10;

/** The most that one step may do, for each kind of step. */
export interface StepSize {
  readonly gamesRead: number;
  readonly gamesWritten: number;
  readonly visitsWritten: number;
}

/** A step that is `written` or `done` was one transaction. `done` and `overtaken` end the batch. */
export type StepOutcome = 'read' | 'written' | 'done' | 'overtaken';

export type OnDamage = (gameKey: number, error: unknown) => void;

export interface BatchStores {
  readonly connection: Connection;
  readonly queue: WriteQueue;
  readonly outbox: OutboxStore;
  readonly counter: Counter;
}

export class Batch {
  /** Whether more games probably wait behind it. */
  readonly isFull: boolean;
  private readonly unreadKeys: number[];
  private readonly games: ExplorerGame[] = [];
  private readonly buckets = Array.from({ length: 2 ** BUCKET_BITS }, (): VisitRow[] => []);
  /** Those taken from the buckets for the next write. */
  private visits: VisitRow[] = [];

  constructor(
    private readonly stores: BatchStores,
    private readonly items: readonly OutboxItem<'explore_game'>[],
    private readonly onDamage: OnDamage,
  ) {
    this.isFull = items.length === GAMES_PER_BATCH;
    this.unreadKeys = [...new Set(items.map(({ payload }) => payload.gameKey))];
  }

  /** A step that fails can be taken again. */
  async step(size: StepSize): Promise<StepOutcome> {
    const { counter, outbox } = this.stores;
    // Moves that have arrived enter the write queue first. One turn may end before they are read.
    await nextTurn();
    await nextTurn();
    // Every server starts from the oldest game, so another may have finished first.
    if (!(await outbox.has(this.items[0]))) return 'overtaken';
    if (this.unreadKeys.length > 0) {
      await this.read(this.unreadKeys.slice(0, size.gamesRead));
      this.unreadKeys.splice(0, size.gamesRead);
      return 'read';
    }
    if (this.games.length > 0) {
      await this.write((tx) => counter.addGames(tx, this.games.slice(0, size.gamesWritten)));
      this.games.splice(0, size.gamesWritten);
      return 'written';
    }
    if (this.visits.length === 0) this.visits = this.takeVisits(size.visitsWritten);
    if (this.visits.length > 0) {
      await this.write((tx) => counter.addVisits(tx, this.visits));
      this.visits = [];
      return 'written';
    }
    await outbox.consume(this.items);
    return 'done';
  }

  /** A damaged game is reported and left out, since every later game would otherwise wait behind it for ever. */
  private async read(keys: number[]): Promise<void> {
    const { reader } = this.stores.connection;
    for (const raw of await readRawGames(reader, keys).catch(failAsUnavailable)) {
      try {
        const finished = parseFinishedGame(raw);
        const game = finished && makeGameRow(finished);
        if (!game) continue;
        for (const visit of makeVisitRows(game)) this.buckets[bucketOf(visit)].push(visit);
        this.games.push(game);
      } catch (error) {
        this.onDamage(raw.key, error);
      }
    }
  }

  private takeVisits(limit: number): VisitRow[] {
    const { buckets } = this;
    const visits: VisitRow[] = [];
    while (visits.length < limit && buckets.length > 0) {
      visits.push(...buckets[0].splice(0, limit - visits.length));
      if (buckets[0].length === 0) buckets.shift();
    }
    return visits;
  }

  private async write(add: (tx: Transaction) => Promise<number>): Promise<void> {
    await this.stores.queue.transaction(async (tx) => (await add(tx)) || null);
  }
}

const bucketOf = ({ position }: VisitRow): number =>
  Number(BigInt.asUintN(BUCKET_BITS, position >> BigInt(64 - BUCKET_BITS)));
