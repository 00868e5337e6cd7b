/** Reads what the explorer needs of many games at once, which costs a fraction of replaying each. */
import { join } from '@prisma/client/runtime/client';
import { movesAdded } from '../../game/events';
import { PASS } from '../../rules/point';
import { HEADER_COLUMNS, parseSummary } from '../games/rows';
import type { PrismaClient } from '../generated/sqlite/client';
import type { FinishedGame } from './rows';

interface EventRow {
  readonly gameKey: number | bigint;
  readonly type: string;
  readonly point: string | null;
  readonly details: string | null;
}

/** Games that have been deleted are left out. */
export async function readFinishedGames(
  reader: PrismaClient,
  keys: number[],
): Promise<FinishedGame[]> {
  const rows = await reader.game.findMany({
    where: { key: { in: keys } },
    select: {
      ...HEADER_COLUMNS,
      key: true,
      standing: true,
      listed: true,
      import: { select: { account: true } },
    },
  });
  const events = await reader.$queryRaw<EventRow[]>`
    SELECT "gameKey", "type", "point", "details" FROM "Event"
    WHERE "gameKey" IN (${join(keys)}) ORDER BY "gameKey", "version"`;

  const movesByKey = new Map(keys.map((key): [number, string[]] => [key, []]));
  for (const { gameKey, type, point, details } of events) {
    const moves = movesByKey.get(Number(gameKey))!;
    const event = { type, ...(JSON.parse(details ?? '{}') as object) };
    const added = movesAdded(event as Parameters<typeof movesAdded>[0]);
    if (added > 0) moves.push(point ?? PASS);
    else if (added < 0) moves.splice(added);
  }

  return rows.flatMap((row) => {
    const { key, createdAt, listed: isListed } = row;
    const [summary, importer] = [parseSummary(row), row.import?.account ?? null];
    const moves = movesByKey.get(key)!;
    return summary ? { key, createdAt, isListed, importer, summary, moves } : [];
  });
}
