/** Reads what the explorer needs of many games at once, which costs a fraction of replaying each. */
import { join } from '@prisma/client/runtime/client';
import { movesAdded } from '../../game/events';
import { PASS } from '../../rules/point';
import { HEADER_COLUMNS, parseSummary } from '../games/rows';
import { checkFormat } from '../games/upgrade';
import type { Prisma, PrismaClient } from '../generated/sqlite/client';
import type { FinishedGame } from './rows';

const GAME_COLUMNS = {
  ...HEADER_COLUMNS,
  key: true,
  standing: true,
  listed: true,
  import: { select: { account: true } },
} as const;

interface EventRow {
  readonly gameKey: number | bigint;
  readonly type: string;
  readonly point: string | null;
  readonly details: string | null;
}

type RawGame = Prisma.GameGetPayload<{ select: typeof GAME_COLUMNS }> & {
  readonly events: readonly EventRow[];
};

/** Games that have been deleted are left out. */
export async function readRawGames(reader: PrismaClient, keys: number[]): Promise<RawGame[]> {
  // The events come first, so that a game that is deleted meanwhile does not seem to have lost them.
  const events = await reader.$queryRaw<EventRow[]>`
    SELECT "gameKey", "type", "point", "details" FROM "Event"
    WHERE "gameKey" IN (${join(keys)}) ORDER BY "gameKey", "version"`;
  const rows = await reader.game.findMany({ where: { key: { in: keys } }, select: GAME_COLUMNS });
  // A newer release's game is not damaged. Failing here leaves it in the outbox for that release.
  rows.forEach(checkFormat);
  return rows.map((row) => ({
    ...row,
    events: events.filter(({ gameKey }) => Number(gameKey) === row.key),
  }));
}

function movesOf(events: readonly EventRow[]): string[] {
  const moves: string[] = [];
  for (const { type, point, details } of events) {
    const event = { type, ...(JSON.parse(details ?? '{}') as object) };
    const added = movesAdded(event as Parameters<typeof movesAdded>[0]);
    if (added > 0) moves.push(point ?? PASS);
    else if (added < 0) moves.splice(added);
  }
  return moves;
}

/** Null if the game is not finished. It throws if the rows are damaged. */
export function parseFinishedGame(raw: RawGame): FinishedGame | null {
  const summary = parseSummary(raw);
  if (!summary?.result) return null;
  const moves = movesOf(raw.events);
  if (moves.length !== summary.moveCount)
    throw new Error(`Its log holds ${moves.length} of its ${summary.moveCount} moves.`);
  const { key, createdAt, listed: isListed } = raw;
  return { key, createdAt, isListed, importer: raw.import?.account ?? null, summary, moves };
}
