/**
 * Adds games to the explorer's tables and takes them out. A position has one row, a visit, for every
 * game that reached it. It also has running totals, from when it becomes common until its last public
 * game is deleted.
 *
 * Nearly every game changes the totals of the empty board, so servers could not count side by side
 * anyway. One lock, taken before any row of the explorer's, lets them take turns without deadlocks.
 */
import type { Dialect, Transaction } from '../database/connection';
import { columnList, insertStatement, rowsStatement } from '../database/json-rows';
import { TABLES } from '../database/tables';
import type { ExplorerGame, ExplorerTag, ExplorerVisit } from '../generated/sqlite/client';
import { makeTagRows, makeVisitRows, type VisitRow } from './rows';
import { COUNT_COLUMNS, countsOf, PRIVATE } from './sections';

/** A position with this many public games gets totals. Fewer are as quick to count at each query. */
export const COMMON_GAMES = 16;

const GAME_COLUMNS = Object.keys(TABLES.ExplorerGame.columns) as (keyof ExplorerGame)[];
const TOTAL_KEY = columnList(TABLES.ExplorerTotal.primaryKey);
const INTO_TOTALS = `INSERT INTO "ExplorerTotal" (${TOTAL_KEY}, ${columnList(COUNT_COLUMNS)})`;
const HAS_TOTALS = `EXISTS (SELECT 1 FROM "ExplorerTotal" AS total WHERE total."position" = given."position")`;
const IS_COMMON = `EXISTS (SELECT 1 FROM "ExplorerVisit" AS other
  WHERE other."position" = given."position" AND other."section" < ${PRIVATE} LIMIT 1 OFFSET ${COMMON_GAMES - 1})`;

/** A game's rows. They are worked out before the transaction, which holds up live moves. */
export interface GameRows {
  readonly game: ExplorerGame;
  readonly visits: readonly VisitRow[];
  readonly tags: readonly ExplorerTag[];
}

export const rowsOf = (game: ExplorerGame): GameRows => ({
  game,
  visits: makeVisitRows(game),
  tags: makeTagRows(game),
});

export interface Counter {
  /** Skips the games that have been deleted or counted meanwhile. */
  add(tx: Transaction, games: readonly GameRows[]): Promise<void>;
  /** Call it in the transaction that deletes the game, before it does. */
  subtract(tx: Transaction, gameId: string): Promise<void>;
}

export function explorerCounter(dialect: Dialect): Counter {
  const insertGames = rowsStatement<ExplorerGame, { gameKey: number | bigint }>(
    dialect,
    'ExplorerGame',
    GAME_COLUMNS,
    (given) => `INSERT INTO "ExplorerGame" (${columnList(GAME_COLUMNS)})
      SELECT * FROM (${given}) AS given WHERE (SELECT 1 FROM "Game" WHERE "key" = given."gameKey") = 1
      ON CONFLICT DO NOTHING RETURNING "gameKey"`,
  );
  const insertVisits = insertStatement<ExplorerVisit>(dialect, 'ExplorerVisit');
  const insertTags = insertStatement<ExplorerTag>(dialect, 'ExplorerTag');

  const changeTotals = (sign: '+' | '-'): ReturnType<typeof rowsStatement<VisitRow>> =>
    rowsStatement<VisitRow>(
      dialect,
      ['ExplorerVisit', 'ExplorerTotal'],
      ['position', 'section', 'next', 'opening'],
      (given) => `${INTO_TOTALS} SELECT ${TOTAL_KEY}, ${countsOf('"section"')}
        FROM (${given}) AS given WHERE ${HAS_TOTALS} GROUP BY ${TOTAL_KEY}
        ON CONFLICT (${TOTAL_KEY}) DO UPDATE SET ${COUNT_COLUMNS.map(
          (name) => `"${name}" = "ExplorerTotal"."${name}" ${sign} excluded."${name}"`,
        ).join(', ')}`,
    );
  const [addToTotals, subtractFromTotals] = [changeTotals('+'), changeTotals('-')];
  const startTotals = rowsStatement<VisitRow>(
    dialect,
    'ExplorerVisit',
    ['position'],
    (given) => `${INTO_TOTALS} SELECT ${TOTAL_KEY}, ${countsOf('visit."section"')}
      FROM "ExplorerVisit" AS visit JOIN "ExplorerGame" USING ("gameKey")
      WHERE visit."section" < ${PRIVATE} AND "position" ${dialect.isOneOf(
        `SELECT "position" FROM (${given}) AS given WHERE ${IS_COMMON} AND NOT ${HAS_TOTALS}`,
      )} GROUP BY ${TOTAL_KEY}`,
  );

  const lock = async (tx: Transaction): Promise<unknown> =>
    dialect.takeLock && tx.$executeRawUnsafe(dialect.takeLock('explorer'));
  const isPublic = ({ section }: VisitRow): boolean => section < PRIVATE;

  return {
    async add(tx, games): Promise<void> {
      if (games.length === 0) return;
      await lock(tx);
      const inserted = await insertGames(
        tx,
        games.map(({ game }) => game),
      );
      const keys = new Set(inserted.map(({ gameKey }) => Number(gameKey)));
      const added = games.filter(({ game }) => keys.has(game.gameKey));
      const [visits, tags] = [added.flatMap((it) => it.visits), added.flatMap((it) => it.tags)];
      await insertTags(tx, tags);
      await insertVisits(tx, visits);
      // In this order, because new totals are summed from visits that already include these games.
      await addToTotals(tx, visits.filter(isPublic));
      await startTotals(tx, visits.filter(isPublic));
    },

    async subtract(tx, gameId): Promise<void> {
      await lock(tx);
      const game = await tx.explorerGame.findFirst({ where: { game: { id: gameId } } });
      if (!game) return;
      const { visits, tags } = rowsOf(game);
      const { gameKey, createdAt, section } = game;
      const position = { in: visits.map((visit) => visit.position) };
      await subtractFromTotals(tx, visits.filter(isPublic));
      await tx.explorerTotal.deleteMany({ where: { position, games: 0 } });
      await tx.explorerVisit.deleteMany({ where: { position, section, createdAt, gameKey } });
      const tag = { in: tags.map((row) => row.tag) };
      await tx.explorerTag.deleteMany({ where: { tag, createdAt, gameKey } });
    },
  };
}
