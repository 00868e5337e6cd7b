/** The imports and exports that are asked for over HTTP. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Game } from '../../game/game';
import { Refusal } from '../../errors/refusal';
import type { GameSummary } from '../../game/view';
import type { Review } from '../../players/reviewer';
import { type Collection, type CollectionFormat, writeCollection } from '../../records/collection';
import { bytesOf, noGameFound, readRecords } from '../../records/read';
import { type Entries, type ExportFormat, type Format, unreadable } from '../../records/record';
import { type Exported, writeRecord } from '../../records/write';
import type { Store } from '../../store/store';
import { type Failed, type Imported, Importer, type ImportOptions } from './importer';
import { annotationsOf } from './review-annotations';
import { KeyedQueue } from '../keyed-queue';
import type { GameFilters, GameQueries } from '../games/queries';
import type { ServerPolicy } from '../games/visibility';
import type { Time } from '../time';

export const MAX_IMPORT_BYTES = 16 * 1024 * 1024;
export const MAX_IMPORT_GAMES = 10_000;
/** Reading a file can take several times its size in memory, so larger ones are read one at a time. */
const LARGE_FILE_BYTES = 256 * 1024;
const GAMES_PER_COMMIT = 4;
const EXPORT_PAGE = 50;
const MAX_FAILURES_LISTED = 100;

export interface ImportReport {
  readonly imported: readonly Imported[];
  readonly failed: readonly Failed[];
}

export class Archive {
  private readonly importer: Importer;
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly store: Store,
    private readonly queries: GameQueries,
    time: Time,
    policy: ServerPolicy,
  ) {
    this.importer = new Importer(store, () => time.now(), policy, GAMES_PER_COMMIT);
  }

  import(bytes: Uint8Array, options: ImportOptions): Promise<ImportReport> {
    const run = (): Promise<ImportReport> => this.importFile(bytes, options);
    return bytes.length > LARGE_FILE_BYTES ? this.queue.run('large file', run) : run();
  }

  /** The account whose import the game is, or null. Refuses if there is no such game. */
  async ownerOf(id: string): Promise<string | null> {
    await this.queries.game(id);
    return this.store.games.ownerOf(id);
  }

  export(game: Game, format: ExportFormat, review?: Review): Exported {
    return writeRecord(game, format, review && annotationsOf(review));
  }

  /** Gives the file piece by piece, in the list's order. */
  exportAll(filters: GameFilters, format: CollectionFormat): Collection {
    return writeCollection(format, {
      summaries: () => this.pages(filters),
      games: () => this.games(filters),
    });
  }

  private async *pages(filters: GameFilters): AsyncGenerator<readonly GameSummary[]> {
    let cursor: string | undefined;
    do {
      const page = await this.queries.list({ ...filters, limit: EXPORT_PAGE, cursor });
      yield page.games;
      await nextTurn();
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  /** It bypasses the cache, where a whole archive would push the live games out. */
  private async *games(filters: GameFilters): AsyncGenerator<Game> {
    for await (const page of this.pages(filters)) {
      for (const { id } of page) {
        const stored = await this.store.games.load(id);
        if (stored) yield stored.game;
        await nextTurn();
      }
    }
  }

  /** The file is read twice: first only to count its games, so that one past the limit changes nothing. */
  private async importFile(bytes: Uint8Array, options: ImportOptions): Promise<ImportReport> {
    const file = readRecords(bytesOf(bytes), options);
    await this.checkGameCount(file.entries());
    const outcomes = this.importer.load(file, options);
    const imported: Imported[] = [];
    const failed: Failed[] = [];
    for (;;) {
      const { done, value } = await this.inTurn(() => outcomes.next());
      if (done) break;
      if ('id' in value) imported.push(value);
      else failed.push(value);
    }
    if (imported.length === 0) throw nothingImported(file.format, failed);
    return { imported, failed };
  }

  private async checkGameCount(entries: Entries): Promise<void> {
    let count = 0;
    for (const entry of entries) {
      if (entry && ++count > MAX_IMPORT_GAMES) {
        throw new Refusal(
          'payload_too_large',
          `The file has over ${MAX_IMPORT_GAMES} games. Split it, or load it with "gomoku import".`,
          { kind: 'games', limit: MAX_IMPORT_GAMES },
        );
      }
      await this.inTurn(() => nextTurn());
    }
  }

  /** Imports take turns at their steps, so that eight of them delay a live move no more than one does. */
  private inTurn<T>(step: () => Promise<T>): Promise<T> {
    return this.queue.run('step', step);
  }
}

function nothingImported(format: Format, failed: readonly Failed[]): Refusal {
  if (failed.length === 0) return noGameFound();
  const which =
    failed.length === 1
      ? 'The game cannot be read'
      : `None of the ${failed.length} games can be read. The first`;
  return unreadable('every_game_failed', `${which}, as ${format}: ${failed[0].detail}`, {
    format,
    count: failed.length,
    failed: failed.slice(0, MAX_FAILURES_LISTED),
  });
}
