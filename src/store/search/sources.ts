/**
 * A source is one index, read a batch at a time. It gives every game that passes one of a search's
 * filters, and so every game that passes them all.
 */
import { Prisma, type PrismaClient } from '../generated/sqlite/client';
import type { Place } from '../games/places';
import { candidatesOf } from './gram-lists';
import type { Search } from './search';
import { allOf, given } from './sql';

const FIRST_BATCH = 128;
/** SQLite's statements block the server. This keeps each to a few milliseconds. */
const LARGEST_BATCH = 1024;

export interface Batch {
  readonly keys: readonly number[];
  /** Only from a source that is in the list's order: it has given every game down to this place. */
  readonly reached?: Place;
}

/** The last batch is returned and not yielded, so the caller knows at once that no more will come. */
export type Source = AsyncGenerator<Batch, Batch>;

/** Ranges of indexes that end in a time and the game's key. */
interface Ranges {
  readonly table: 'Game' | 'GameSearch' | 'AccountSeat' | 'AccountImport';
  readonly time: 'createdAt' | 'playedAt';
  /** For each range, the values of the columns before the time. */
  readonly prefixes: readonly Prisma.Sql[][];
}

/** The sources that are in the list's order come first, since one batch of theirs often fills the page. */
export function sourcesOf(reader: PrismaClient, search: Search): Source[] {
  const { sort, since, until, playedSince, playedUntil, q } = search;
  const all = filteredRanges(search);
  // A filter's range is in the order of creation already, and is shorter than that of all games.
  if (all.length === 0 && (sort === 'createdAt' || since !== undefined || until !== undefined))
    all.push(gameRanges(search, [[]]));
  if (sort === 'playedAt' || playedSince !== undefined || playedUntil !== undefined)
    all.push({ table: 'GameSearch', time: 'playedAt', prefixes: [[]] });
  const inOrder = all.filter(({ time }) => time === sort);
  const others = all.filter(({ time }) => time !== sort);
  const sources = [...inOrder, ...others].map((ranges) => walk(reader, ranges, search));
  return q === undefined ? sources : [...sources, textSource(reader, q)];
}

const gameRanges = ({ withUnlisted }: Search, prefixes: Prisma.Sql[][]): Ranges => ({
  table: 'Game',
  time: 'createdAt',
  prefixes: (withUnlisted ? [true, false] : [true]).flatMap((listed) =>
    prefixes.map((prefix) => [...prefix, ...given('"listed" =', listed)]),
  ),
});

/** The ranges that are likely to be short come first. */
function filteredRanges(search: Search): Ranges[] {
  const { importedBy, accounts = [], status, player } = search;
  const range = (table: Ranges['table'], prefix: Prisma.Sql[]): Ranges[] =>
    prefix.length === 0 ? [] : [{ table, time: 'createdAt', prefixes: [prefix] }];
  const ofGame = (...prefixes: Prisma.Sql[][]): Ranges[] =>
    prefixes[0].length === 0 ? [] : [gameRanges(search, prefixes)];
  return [
    ...range('AccountImport', given('"account" =', importedBy)),
    ...accounts.flatMap((account) =>
      range('AccountSeat', [...given('"account" =', account), ...given('"status" =', status)]),
    ),
    ...ofGame(given('"name1" =', player), given('"name2" =', player)),
    ...(['event', 'openingName'] as const).flatMap((column) =>
      range('GameSearch', given(`"${column}" =`, search[column])),
    ),
    ...(['opening', 'rules', 'winner', 'status'] as const).flatMap((column) =>
      ofGame(given(`"${column}" =`, search[column])),
    ),
  ];
}

async function* walk(reader: PrismaClient, ranges: Ranges, search: Search): Source {
  const isInOrder = ranges.time === search.sort;
  let reached = isInOrder ? search.seen : undefined;
  for (let size = FIRST_BATCH; ; size = Math.min(2 * size, LARGEST_BATCH)) {
    const rows = await reader.$queryRaw<Place[]>(nextRows(ranges, search, reached, size));
    const keys = rows.map(({ key }) => Number(key));
    if (rows.length < size) return { keys };
    reached = { time: Number(rows[size - 1].time), key: keys[size - 1] };
    yield { keys, reached: isInOrder ? reached : undefined };
  }
}

/**
 * Each range gets a SELECT of its own, since an OR would make the database gather and sort every row.
 * So do the unread games that have the same time as `reached`, because thousands can share one date.
 */
function nextRows(
  { table, time, prefixes }: Ranges,
  search: Search,
  reached: Place | undefined,
  size: number,
): Prisma.Sql {
  const key = table === 'Game' ? 'key' : 'gameKey';
  const [since, until] =
    time === 'createdAt' ? [search.since, search.until] : [search.playedSince, search.playedUntil];
  const earliest = given(`"${time}" >=`, since);
  const spans = reached
    ? [
        [...given(`"${time}" =`, reached.time), ...given(`"${key}" <`, reached.key)],
        [...given(`"${time}" <`, reached.time), ...earliest],
      ]
    : [[...given(`"${time}" <=`, until), ...earliest]];
  const select = Prisma.raw(`SELECT "${time}" AS "time", "${key}" AS "key" FROM "${table}"`);
  const first = Prisma.raw(`ORDER BY 1 DESC, 2 DESC LIMIT ${size}`);
  const parts = prefixes.flatMap((prefix) =>
    spans.map(
      (span) =>
        Prisma.sql`SELECT * FROM (${select} WHERE ${allOf([...prefix, ...span])} ${first}) AS part`,
    ),
  );
  return Prisma.sql`${Prisma.join(parts, ' UNION ')} ${first}`;
}

/** Pending games come first, so that one which is indexed meanwhile is met twice rather than never. */
async function* textSource(reader: PrismaClient, query: string): Source {
  let keys: number[] = [];
  async function* gather(more: AsyncIterable<number[]>): AsyncGenerator<Batch> {
    for await (const found of more) {
      keys = keys.concat(found);
      while (keys.length > LARGEST_BATCH) yield { keys: keys.splice(0, LARGEST_BATCH) };
    }
  }
  yield* gather(pendingKeys(reader));
  yield* gather(candidatesOf(reader, query));
  return { keys };
}

async function* pendingKeys(reader: PrismaClient): AsyncGenerator<number[]> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows = await reader.$queryRaw<{ gameKey: number }[]>`
      SELECT "gameKey" FROM "GameSearch" WHERE "isPending" = true AND "gameKey" > ${after}
      ORDER BY "gameKey" LIMIT ${LARGEST_BATCH}`;
    const keys: number[] = rows.map(({ gameKey }) => Number(gameKey));
    yield keys;
    after = keys.at(LARGEST_BATCH - 1);
  }
}
