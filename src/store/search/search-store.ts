/** Keeps the search index up to date with the work that no request waits for. */
import type { StateSummary } from '../../game/view';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import type { Statement } from '../database/json-rows';
import type { WriteQueue } from '../database/write-queue';
import { HEADER_COLUMNS, parseHeader } from '../games/rows';
import { defaultSummary } from '../games/upgrade';
import { Prisma } from '../generated/sqlite/client';
import type { OutboxStore } from '../jobs/outbox-store';
import { GramLists } from './gram-lists';
import { makeSearchRow, missingRowWriter, type SearchRow } from './search-rows';
import { integerList } from './sql';

/** Live moves wait behind a step, so these keep it short. */
const OLD_GAMES_PER_STEP = 100;
const TEXTS_PER_STEP = 256;
const TEXT_BYTES_PER_STEP = 32 * 1024;

type OnDamage = (gameKey: number, error: unknown) => void;

export class SearchStore {
  private readonly lists: GramLists;
  private readonly addMissingRows: Statement<SearchRow>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
    private readonly outbox: OutboxStore,
  ) {
    this.lists = new GramLists(connection.dialect);
    this.addMissingRows = missingRowWriter(connection.dialect);
  }

  /**
   * Makes the rows of some games that an earlier release stored. False once there are none left. A
   * damaged game is reported and left out, since the others would otherwise wait behind it for ever.
   */
  async addOldGames(onDamage: OnDamage): Promise<boolean> {
    const items = await this.outbox.oldest('index_game', OLD_GAMES_PER_STEP);
    if (items.length === 0) return false;
    await this.outbox.consume(items, (tx, games) => {
      const keys = games.map(({ key }) => key);
      return this.addRows(tx, keys, onDamage);
    });
    return true;
  }

  /**
   * Puts some pending texts into the lists of their grams, and tells whether more are waiting. Many
   * games at once cost far less than one at a time, because they share most of their lists.
   */
  async indexPendingTexts(): Promise<boolean> {
    const pending = await this.connection.reader.$queryRaw<{ gameKey: number; bytes: number }[]>`
      SELECT "gameKey", octet_length("text") AS "bytes" FROM "GameSearch" WHERE "isPending" = true
      ORDER BY "gameKey" LIMIT ${TEXTS_PER_STEP}`.catch(failAsUnavailable);
    if (pending.length === 0) return false;
    let total = 0;
    const keys = pending
      .filter(({ bytes }, index) => (total += Number(bytes)) <= TEXT_BYTES_PER_STEP || index === 0)
      .map(({ gameKey }) => Number(gameKey));
    await this.queue.transaction(async (tx) => {
      // Only one server can claim a row, and the claim holds off a join or a deletion until the commit.
      // Rows are locked in the order of their keys, as moves lock them, so that the two cannot deadlock.
      const claimed = await tx.$queryRaw<{ gameKey: number; text: string }[]>`
        UPDATE "GameSearch" SET "isPending" = false WHERE "gameKey" IN (
          SELECT "gameKey" FROM "GameSearch" WHERE "gameKey" IN ${integerList(keys)} AND "isPending" IS TRUE
          ORDER BY "gameKey" ${Prisma.raw(this.connection.dialect.lockRows)}
        ) RETURNING "gameKey", "text"`;
      const games = claimed.map(({ gameKey, text }) => ({ gameKey: Number(gameKey), text }));
      await this.lists.add(tx, games);
      return games.length > 0 || null;
    });
    return keys.length < pending.length || pending.length === TEXTS_PER_STEP;
  }

  private async addRows(tx: Transaction, keys: number[], onDamage: OnDamage): Promise<void> {
    const games = await tx.game.findMany({
      where: { key: { in: keys } },
      select: { ...HEADER_COLUMNS, key: true, standing: true },
    });
    const rows = games.flatMap((row) => {
      try {
        const header = parseHeader(row);
        const stored = JSON.parse(row.standing) as Partial<StateSummary>;
        return makeSearchRow(row.key, header, { ...defaultSummary(header.settings), ...stored });
      } catch (error) {
        onDamage(row.key, error);
        return [];
      }
    });
    await this.addMissingRows(tx, rows);
  }
}
