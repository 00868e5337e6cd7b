/** Copies every row, keys and secrets' hashes included, in one transaction on the target. */
import type { Connection, Source, Transaction } from './connection';
import { makeStatements, type Statements } from './statements';

const GAMES_A_PAGE = 100;
/** Bounds the memory. A longer game is copied alone, and the limit on a game's events bounds that. */
export const EVENTS_A_BATCH = 2000;
const NO_TIME_LIMIT = { maxWait: 10_000, timeout: 2 ** 31 - 1 };

export interface Copied {
  readonly games: number;
  readonly events: number;
  readonly reviews: number;
}

export function copyDatabase(source: Source, target: Connection): Promise<Copied> {
  return target.writer.$transaction(async (tx) => {
    const present = await tx.game.count();
    if (present > 0) throw new Error(`the target must be empty, and it holds ${present} games`);
    const copied = await copyRows(source.reader, tx, makeStatements(target.dialect));
    if (target.dialect.afterCopy) await tx.$executeRawUnsafe(target.dialect.afterCopy);
    // A move between reading a game and reading its events would leave its row behind its log.
    const { _sum } = await tx.game.aggregate({ _sum: { version: true } });
    if (
      copied.games !== (await source.reader.game.count()) ||
      copied.events !== (await source.reader.event.count()) ||
      copied.reviews !== (await source.reader.review.count()) ||
      copied.events !== (_sum.version ?? 0)
    ) {
      throw new Error('the source changed meanwhile; stop its servers and copy again');
    }
    return copied;
  }, NO_TIME_LIMIT);
}

/** Splits games, in key order, into ranges of keys. A game's version is the number of its events. */
function* keyRanges(
  games: readonly { key: number; version: number }[],
): Generator<{ gte: number; lte: number }> {
  let first = 0;
  let events = 0;
  for (const [index, { key, version }] of games.entries()) {
    events += version;
    const next = games.at(index + 1);
    if (next && events + next.version <= EVENTS_A_BATCH) continue;
    yield { gte: games[first].key, lte: key };
    first = index + 1;
    events = 0;
  }
}

async function copyRows(
  source: Transaction,
  target: Transaction,
  { insertEvents }: Statements,
): Promise<Copied> {
  const copied = { games: 0, events: 0, reviews: 0 };
  for (let after = 0; ;) {
    const games = await source.game.findMany({
      where: { key: { gt: after } },
      orderBy: { key: 'asc' },
      take: GAMES_A_PAGE,
    });
    if (games.length === 0) return copied;
    after = games[games.length - 1].key;
    copied.games += (await target.game.createMany({ data: games })).count;
    for (const gameKey of keyRanges(games)) {
      const events = await source.event.findMany({ where: { gameKey } });
      await insertEvents(
        target,
        events.map((event) => ({ ...event, at: event.at === null ? null : Number(event.at) })),
      );
      copied.events += events.length;
      // A review's size follows its game's length, so the same ranges bound the reviews.
      const reviews = await source.review.findMany({ where: { gameKey } });
      copied.reviews += (await target.review.createMany({ data: reviews })).count;
    }
  }
}
