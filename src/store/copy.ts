/** Copies every row, keys and secrets' hashes included, in one transaction on the target. */
import type { Connection, Transaction } from './connection';

const GAMES_A_PAGE = 100;
const NO_TIME_LIMIT = { maxWait: 10_000, timeout: 2 ** 31 - 1 };

export interface Copied {
  readonly games: number;
  readonly events: number;
  readonly reviews: number;
}

export function copyDatabase(source: Connection, target: Connection): Promise<Copied> {
  return target.writer.$transaction(async (tx) => {
    const present = await tx.game.count();
    if (present > 0) throw new Error(`the target must be empty, and it holds ${present} games`);
    const copied = await copyRows(source.reader, tx);
    if (target.dialect.afterCopy) await tx.$executeRawUnsafe(target.dialect.afterCopy);
    // A move between reading a game and reading its events would leave its row behind its log.
    const { _sum } = await tx.game.aggregate({ _sum: { version: true } });
    if (
      copied.games !== (await source.reader.game.count()) ||
      copied.events !== (await source.reader.event.count()) ||
      copied.events !== (_sum.version ?? 0)
    ) {
      throw new Error('the source changed meanwhile; stop its servers and copy again');
    }
    return copied;
  }, NO_TIME_LIMIT);
}

async function copyRows(source: Transaction, target: Transaction): Promise<Copied> {
  const copied = { games: 0, events: 0, reviews: 0 };
  for (let after = 0; ;) {
    const games = await source.game.findMany({
      where: { key: { gt: after } },
      orderBy: { key: 'asc' },
      take: GAMES_A_PAGE,
    });
    if (games.length === 0) return copied;
    const where = { gameKey: { gt: after, lte: (after = games[games.length - 1].key) } };
    copied.games += (await target.game.createMany({ data: games })).count;
    copied.events += (
      await target.event.createMany({ data: await source.event.findMany({ where }) })
    ).count;
    copied.reviews += (
      await target.review.createMany({ data: await source.review.findMany({ where }) })
    ).count;
  }
}
