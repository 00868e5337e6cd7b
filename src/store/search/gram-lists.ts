/**
 * The index of texts. Games are split by their keys into segments of 2,048, and a row of `GramList`
 * names the games of one segment that have one gram. It names each by a single character, which
 * takes two or three bytes, and which plain SQL can append and remove on both databases.
 */
import type { Dialect, Transaction } from '../database/connection';
import { rowsStatement, type Statement } from '../database/json-rows';
import { Prisma, type PrismaClient } from '../generated/sqlite/client';
import { gramsOfQuery, gramsOfText } from './grams';
import { integerList } from './sql';

/**
 * Stored lists depend on these two numbers, so they can never change. Larger segments would give a
 * search fewer rows to read, but adding a game rewrites each of its lists whole.
 */
export const SEGMENT_SIZE = 2048;
const FIRST_CHARACTER = 0x100;

const SEGMENTS_PER_READ = 64;
/** Lists are read from the shortest up, until there are this many or they hold this much. */
const MAX_LISTS = 8;
const MAX_LIST_BYTES = 64 * 1024;

const segmentOf = (gameKey: number): number => Math.floor(gameKey / SEGMENT_SIZE);
const characterOf = (gameKey: number): string =>
  String.fromCharCode(FIRST_CHARACTER + (gameKey % SEGMENT_SIZE));

interface GramList {
  readonly segment: number;
  readonly gram: number;
  games: string;
}

export class GramLists {
  private readonly append: Statement<GramList>;

  constructor(private readonly dialect: Dialect) {
    this.append = rowsStatement<GramList>(
      dialect,
      'GramList',
      ['segment', 'gram', 'games'],
      (given) => `INSERT INTO "GramList" ("segment", "gram", "games") ${given} WHERE true
        ON CONFLICT ("segment", "gram") DO UPDATE SET "games" = "GramList"."games" || excluded."games"`,
    );
  }

  /** A game that is added again, after a join, stands in some lists twice. That does no harm. */
  async add(tx: Transaction, games: readonly { gameKey: number; text: string }[]): Promise<void> {
    const segments = new Map<number, Map<number, GramList>>();
    for (const { gameKey, text } of games) {
      const [segment, character] = [segmentOf(gameKey), characterOf(gameKey)];
      const lists = segments.get(segment) ?? new Map<number, GramList>();
      segments.set(segment, lists);
      for (const gram of gramsOfText(text)) {
        const list = lists.get(gram);
        if (list) list.games += character;
        else lists.set(gram, { segment, gram, games: character });
      }
    }
    const rows = [...segments.values()].flatMap((lists) => [...lists.values()]);
    // All servers lock the rows in this order, so that none deadlock.
    await this.append(
      tx,
      rows.sort((a, b) => a.segment - b.segment || a.gram - b.gram),
    );
  }

  async remove(tx: Transaction, gameKey: number): Promise<void> {
    const [segment, character] = [segmentOf(gameKey), characterOf(gameKey)];
    const { indexOf, lockRows } = this.dialect;
    // The subquery locks the rows in the same order as `add`.
    const changed = await tx.$executeRaw`
      UPDATE "GramList" SET "games" = replace("games", ${character}, '')
      WHERE "segment" = ${segment} AND "gram" IN (
        SELECT "gram" FROM "GramList"
        WHERE "segment" = ${segment} AND ${Prisma.raw(indexOf)}("games", ${character}) > 0
        ORDER BY "gram" ${Prisma.raw(lockRows)})`;
    if (changed > 0) await tx.gramList.deleteMany({ where: { segment, games: '' } });
  }
}

/**
 * Gives the keys of the indexed games that may contain the folded query, a few segments at a time.
 * Some of them do not contain it, so the caller must check their texts.
 */
export async function* candidatesOf(reader: PrismaClient, query: string): AsyncGenerator<number[]> {
  const { _max } = await reader.gramList.aggregate({ _max: { segment: true } });
  for (let last = _max.segment ?? -1; last >= 0; last -= SEGMENTS_PER_READ) {
    const length = Math.min(SEGMENTS_PER_READ, last + 1);
    const segments = Array.from({ length }, (_, index) => last - index);
    const grams = await rarestGrams(reader, segments, gramsOfQuery(query));
    const lists = grams.length === 0 ? [] : await readLists(reader, segments, grams);
    yield segments.flatMap((segment) => {
      const own = lists.filter((list) => Number(list.segment) === segment);
      return own.length < grams.length ? [] : gamesInAll(segment, own);
    });
  }
}

const listsOf = (segments: readonly number[], grams: readonly number[]): Prisma.Sql =>
  Prisma.sql`"GramList" WHERE "segment" IN ${integerList(segments)} AND "gram" IN ${integerList(grams)}`;

const readLists = (
  reader: PrismaClient,
  segments: number[],
  grams: number[],
): Promise<GramList[]> =>
  reader.$queryRaw`SELECT "segment", "gram", "games" FROM ${listsOf(segments, grams)}`;

/** The grams with the shortest lists. Gives none if some gram has no list, since no game can match then. */
async function rarestGrams(
  reader: PrismaClient,
  segments: readonly number[],
  grams: readonly number[],
): Promise<number[]> {
  const sizes = await reader.$queryRaw<{ gram: number; bytes: number | bigint }[]>`
    SELECT "gram", sum(octet_length("games")) AS "bytes" FROM ${listsOf(segments, grams)}
    GROUP BY "gram" ORDER BY "bytes"`;
  if (sizes.length < grams.length) return [];
  let total = 0;
  return sizes
    .slice(0, MAX_LISTS)
    .filter(({ bytes }, index) => (total += Number(bytes)) <= MAX_LIST_BYTES || index === 0)
    .map(({ gram }) => Number(gram));
}

/** The keys of the games that every one of the lists names. */
function gamesInAll(segment: number, lists: readonly GramList[]): number[] {
  // For each game, how many lists in a row have named it. A repeat within a list does not count.
  const streaks = new Uint8Array(SEGMENT_SIZE);
  const keys: number[] = [];
  for (const [index, { games }] of lists.entries()) {
    for (let at = 0; at < games.length; at++) {
      const place = games.charCodeAt(at) - FIRST_CHARACTER;
      if (streaks[place] === index && ++streaks[place] === lists.length)
        keys.push(segment * SEGMENT_SIZE + place);
    }
  }
  return keys;
}
