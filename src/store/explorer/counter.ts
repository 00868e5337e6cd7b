/**
 * Adds games to the explorer's tables and takes them out. A position has one row, a visit, for every
 * counted game that reached it. It also has running totals, from when it becomes common until its last public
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
const VISIT_COLUMNS = Object.keys(TABLES.ExplorerVisit.columns) as (keyof ExplorerVisit)[];
const TOTAL_KEY = columnList(TABLES.ExplorerTotal.primaryKey);
const INTO_TOTALS = `INSERT INTO "ExplorerTotal" (${TOTAL_KEY}, ${columnList(COUNT_COLUMNS)})`;
const HAS_TOTALS = `EXISTS (SELECT 1 FROM "ExplorerTotal" AS total WHERE total."position" = given."position")`;
const IS_COMMON = `EXISTS (SELECT 1 FROM "ExplorerVisit" AS other
  WHERE other."position" = given."position" AND other."section" < ${PRIVATE} LIMIT 1 OFFSET ${COMMON_GAMES - 1})`;
// A subquery that gives a value, unlike EXISTS, is never turned into a join that reads the whole table.
const IS_STORED = `coalesce((SELECT true FROM "ExplorerVisit" AS stored WHERE ${TABLES.ExplorerVisit.primaryKey
  .map((name) => `stored."${name}" = given."${name}"`)
  .join(' AND ')}), false)`;
const HAS_GAME = `(SELECT true FROM "ExplorerGame" AS game WHERE game."gameKey" = given."gameKey")`;

/** Adding skips whatever is there already or has been deleted meanwhile, and gives how many rows were new. */
export interface Counter {
  addGames(tx: Transaction, games: readonly ExplorerGame[]): Promise<number>;
  /** Their games must have been added before. */
  addVisits(tx: Transaction, visits: readonly VisitRow[]): Promise<number>;
  /** Call it in the transaction that deletes the game, before it does. The game may be partly counted. */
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
  const insertVisits = rowsStatement<ExplorerVisit, unknown>(
    dialect,
    'ExplorerVisit',
    VISIT_COLUMNS,
    (given) => `INSERT INTO "ExplorerVisit" (${columnList(VISIT_COLUMNS)})
      SELECT * FROM (${given}) AS given WHERE ${HAS_GAME} ON CONFLICT DO NOTHING RETURNING 1`,
  );
  const insertTags = insertStatement<ExplorerTag>(dialect, 'ExplorerTag');

  const changeTotals = (
    sign: '+' | '-',
    condition: string,
  ): ReturnType<typeof rowsStatement<VisitRow>> =>
    rowsStatement<VisitRow>(
      dialect,
      ['ExplorerVisit', 'ExplorerTotal'],
      [...VISIT_COLUMNS, 'opening'],
      (given) => `${INTO_TOTALS} SELECT ${TOTAL_KEY}, ${countsOf('"section"')}
        FROM (${given}) AS given WHERE ${HAS_TOTALS} AND ${condition} GROUP BY ${TOTAL_KEY}
        ON CONFLICT (${TOTAL_KEY}) DO UPDATE SET ${COUNT_COLUMNS.map(
          (name) => `"${name}" = "ExplorerTotal"."${name}" ${sign} excluded."${name}"`,
        ).join(', ')}`,
    );
  const addToTotals = changeTotals('+', `${HAS_GAME} AND NOT ${IS_STORED}`);
  const subtractFromTotals = changeTotals('-', IS_STORED);
  const startTotals = rowsStatement<VisitRow>(
    dialect,
    'ExplorerVisit',
    ['position'],
    (given) => `${INTO_TOTALS} SELECT ${TOTAL_KEY}, ${countsOf('visit."section"')}
      FROM "ExplorerVisit" AS visit JOIN "ExplorerGame" USING ("gameKey")
      WHERE visit."section" < ${PRIVATE} AND "position" ${dialect.isOneOf(
        `SELECT "position" FROM (${given}) AS given WHERE NOT ${HAS_TOTALS} AND ${IS_COMMON}`,
      )} GROUP BY ${TOTAL_KEY}`,
  );

  const lock = async (tx: Transaction): Promise<unknown> =>
    dialect.takeLock && tx.$executeRawUnsafe(dialect.takeLock('explorer'));
  const isPublic = ({ section }: VisitRow): boolean => section < PRIVATE;

  return {
    async addGames(tx, games): Promise<number> {
      await lock(tx);
      const keys = new Set((await insertGames(tx, games)).map(({ gameKey }) => Number(gameKey)));
      await insertTags(tx, games.filter(({ gameKey }) => keys.has(gameKey)).flatMap(makeTagRows));
      return keys.size;
    },

    async addVisits(tx, visits): Promise<number> {
      await lock(tx);
      // In this order, because old totals take only the visits that are not stored yet, and new totals
      // are summed from all that are.
      await addToTotals(tx, visits.filter(isPublic));
      const inserted = await insertVisits(tx, visits);
      await startTotals(tx, visits.filter(isPublic));
      return inserted.length;
    },

    async subtract(tx, gameId): Promise<void> {
      await lock(tx);
      const game = await tx.explorerGame.findFirst({ where: { game: { id: gameId } } });
      if (!game) return;
      const [visits, tags] = [makeVisitRows(game), makeTagRows(game)];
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
