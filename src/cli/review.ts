/** `gomoku review`: makes the reviews, and so the puzzles, that finished games lack. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isRefusal } from '../errors/refusal';
import { GameFilters } from '../http/games/query-schemas';
import { THREADS_PER_LANE } from '../players/pool';
import { REVIEW_VERSION } from '../players/reviewer';
import { reviewWithPuzzles } from '../service/analysis/findings';
import type { GameFilters as Filters } from '../service/games/queries';
import { Service } from '../service/service';
import { SystemTime } from '../service/time';
import type { Store } from '../store/store';
import { loadConfig, policyOf } from './config';
import { openStore } from './database';
import { Failure, messageOf } from './failure';
import { parseFlags } from './flags';
import { createLog } from './log';
import { ReviewReport } from './review-report';

const PAGE_SIZE = 200;

export async function reviewGames(flags: Record<string, string>): Promise<void> {
  const filters = { ...parseFlags(GameFilters, flags), withUnlisted: true };
  if (filters.status !== undefined && filters.status !== 'finished')
    throw new Failure('--status is not valid: only finished games can be reviewed.');
  const config = loadConfig();
  const store = await openStore(config.DATABASE_URL, { asServer: false });
  // It is never started, so clocks and the computer's turns are left to the server.
  const service = new Service({
    store,
    time: new SystemTime(),
    log: createLog('silent'),
    policy: policyOf(config),
    engines: new Map(),
  });
  const stop = new AbortController();
  const report = new ReviewReport();
  // The handlers stay installed, because npm forwards Ctrl-C and so one key press arrives twice.
  for (const name of ['SIGINT', 'SIGTERM'] as const)
    process.on(name, () => {
      report.stoppedBy = name;
      stop.abort();
    });

  /** Each game is stored by itself, so a run that is stopped loses only the games in hand. */
  async function reviewEach(ids: Iterable<string>): Promise<void> {
    for (const id of ids) {
      if (stop.signal.aborted) return;
      try {
        report.add(await reviewOne(id, store, service, stop.signal));
      } catch (error) {
        if (stop.signal.aborted) return;
        if (isRefusal(error, 'unavailable')) return stop.abort(error);
        report.fail(id, messageOf(error));
      }
    }
  }

  try {
    const { missing, reviewed } = await findMissing(filters, store, service, stop.signal);
    report.start(missing.length, reviewed);
    const ids = missing.values();
    await Promise.all(Array.from({ length: THREADS_PER_LANE }, () => reviewEach(ids)));
    if (!report.stoppedBy) stop.signal.throwIfAborted();
  } catch (error) {
    if (!isRefusal(error, 'unavailable')) throw error;
    throw new Failure(`The database failed: ${messageOf(error)}. Run the command again to go on.`);
  } finally {
    report.finish();
    await service.pool.close();
    await store.close();
  }
}

async function findMissing(
  filters: Filters,
  store: Store,
  { queries }: Service,
  signal: AbortSignal,
): Promise<{ missing: string[]; reviewed: number }> {
  const found = { missing: [] as string[], reviewed: 0 };
  let cursor: string | undefined;
  do {
    const page = await queries.list({ ...filters, status: 'finished', limit: PAGE_SIZE, cursor });
    const ids = page.games.map(({ id }) => id);
    const reviewed = await store.reviews.reviewedAmong(ids, REVIEW_VERSION);
    found.missing.push(...ids.filter((id) => !reviewed.has(id)));
    found.reviewed += reviewed.size;
    cursor = page.nextCursor ?? undefined;
    // SQLite answers without leaving the event loop, where a signal would wait for the last page.
    await nextTurn();
  } while (cursor && !signal.aborted);
  return found;
}

/** Gives the number of puzzles, unless a server has reviewed or deleted the game in the meantime. */
async function reviewOne(
  id: string,
  store: Store,
  { pool }: Service,
  signal: AbortSignal,
): Promise<number | 'already reviewed' | 'deleted'> {
  if ((await store.reviews.reviewedAmong([id], REVIEW_VERSION)).has(id)) return 'already reviewed';
  const stored = await store.games.load(id);
  if (!stored) return 'deleted';
  const findings = await reviewWithPuzzles(stored.game, pool, signal);
  await store.reviews.save(stored.key, REVIEW_VERSION, findings);
  return findings.puzzles.length;
}
