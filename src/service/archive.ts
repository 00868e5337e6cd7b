/** Imports and exports by request. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Game } from '../game/game';
import { Refusal } from '../game/refusal';
import { bytesOf, noGameFound, readRecords } from '../records/read';
import type { Entries, Entry, ExportFormat } from '../records/record';
import { type Exported, writeRecord } from '../records/write';
import type { ListQuery } from '../store/listing';
import type { Store } from '../store/store';
import { type Failed, type Imported, Importer, type ImportOptions } from './importer';
import type { Policy } from './policy';
import type { Time } from './time';

export const MAX_IMPORT_BYTES = 16 * 1024 * 1024;
export const MAX_IMPORT_GAMES = 10_000;
export const MAX_IMPORTS_AT_ONCE = 8;
const GAMES_A_COMMIT = 4;
const EXPORT_PAGE = 50;
const MOST_FAILURES_TOLD = 100;

export interface ImportReport {
  readonly imported: readonly Imported[];
  readonly failed: readonly Failed[];
}

export class Archive {
  private readonly importer: Importer;
  private importsRunning = 0;

  constructor(
    private readonly store: Store,
    time: Time,
    policy: Policy,
  ) {
    this.importer = new Importer(store, () => time.now(), policy, GAMES_A_COMMIT);
  }

  async import(bytes: Uint8Array, options: ImportOptions): Promise<ImportReport> {
    if (this.importsRunning >= MAX_IMPORTS_AT_ONCE)
      throw new Refusal('unavailable', 'Too many imports are running. Try again shortly.');
    this.importsRunning++;
    try {
      const { format, entries } = readRecords(bytesOf(bytes), options);
      const imported: Imported[] = [];
      const failed: Failed[] = [];
      for await (const outcome of this.importer.load(
        { format, entries: await withinLimit(entries) },
        options,
      )) {
        if ('id' in outcome) imported.push(outcome);
        else failed.push(outcome);
      }
      if (imported.length > 0) return { imported, failed };
      if (failed.length === 0) throw noGameFound();
      const which =
        failed.length === 1
          ? 'The game cannot be read'
          : `None of the ${failed.length} games can be read. The first`;
      throw new Refusal('unreadable_record', `${which}, as ${format}: ${failed[0].detail}`, {
        failed: failed.slice(0, MOST_FAILURES_TOLD),
      });
    } finally {
      this.importsRunning--;
    }
  }

  export(game: Game, format: ExportFormat): Exported {
    return writeRecord(game, format);
  }

  /** JSON lines, newest first. It reads past the cache, which would lose the live games to it. */
  async *exportAll(filters: Omit<ListQuery, 'limit' | 'cursor'>): AsyncGenerator<string> {
    let cursor: string | undefined;
    do {
      const page = await this.store.list({ ...filters, limit: EXPORT_PAGE, cursor });
      for (const { id } of page.games) {
        const stored = await this.store.load(id);
        if (stored) yield writeRecord(stored.game, 'json').text;
        await nextTurn();
      }
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }
}

/** Reads the whole file before any of it is stored, so that one past the limit changes nothing. */
async function withinLimit(entries: Entries): Promise<Entry[]> {
  const all: Entry[] = [];
  for (const entry of entries) {
    if (entry && all.push(entry) > MAX_IMPORT_GAMES) {
      throw new Refusal(
        'payload_too_large',
        `The file has over ${MAX_IMPORT_GAMES} games. Split it, or load it with "gomoku import".`,
      );
    }
    await nextTurn();
  }
  return all;
}
