/**
 * What became of each file that this browser imported. It may be the only way back to an unlisted
 * game, so nothing is dropped for lack of room: it is in IndexedDB, where thousands of games fit and
 * cannot crowd the seat tokens out of local storage.
 */
import { API_ADDRESS } from '../api/address';
import type { FailedImport, ImportReport, Problem } from '../api/types';

export type ImportedGame = ImportReport['imported'][number];

export interface FileOutcome {
  readonly imported: readonly ImportedGame[];
  readonly failed: readonly FailedImport[];
  /** Failed games beyond those that the server listed. */
  readonly moreFailed?: number;
  /** Why the file failed as a whole. */
  readonly fault?: Problem | 'unopened' | 'unreachable' | 'skipped';
}

export interface LoggedFile extends FileOutcome {
  readonly batchId: string;
  readonly path: string;
}

const STORE = 'files';

let database: Promise<IDBDatabase> | undefined;
let stored: LoggedFile[] = [];
/** Where storage is off or full, these last until a reload. */
let unsaved: LoggedFile[] = [];

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`gomoku ${API_ADDRESS} imports`);
    opening.onupgradeneeded = (): void =>
      void opening.result.createObjectStore(STORE, { autoIncrement: true });
    opening.onsuccess = (): void => resolve(opening.result);
    opening.onerror = (): void =>
      reject(new Error('IndexedDB cannot be opened.', { cause: opening.error }));
  });
}

async function transact<Result>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const transaction = (await (database ??= openDatabase())).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = (): void => resolve(request.result);
    transaction.onabort = (): void =>
      reject(new Error('IndexedDB gave up.', { cause: transaction.error }));
  });
}

/** Oldest first, as of the last `loadLog`, with what this tab has added since. */
export const loggedFiles = (): LoggedFile[] => [...stored, ...unsaved];

export const isLogSaved = (): boolean => unsaved.length === 0;

export async function loadLog(): Promise<void> {
  const readAll = (store: IDBObjectStore): IDBRequest => store.getAll();
  stored = await transact<LoggedFile[]>('readonly', readAll).catch(() => stored);
}

export async function logFile(file: LoggedFile): Promise<void> {
  try {
    await transact('readwrite', (store) => store.add(file));
    stored.push(file);
  } catch {
    unsaved.push(file);
  }
}

/** Takes a game that was deleted on the server out of the files that brought it. */
export async function forgetImport(id: string): Promise<void> {
  const without = (file: LoggedFile): LoggedFile => ({
    ...file,
    imported: file.imported.filter((game) => game.id !== id),
  });
  [stored, unsaved] = [stored.map(without), unsaved.map(without)];
  if (stored.length === 0) return;
  await transact('readwrite', (store) => {
    const walk = store.openCursor();
    walk.onsuccess = (): void => {
      const file = walk.result?.value as LoggedFile | undefined;
      if (file?.imported.some((game) => game.id === id)) walk.result?.update(without(file));
      walk.result?.continue();
    };
    return walk;
  });
}

export async function clearLog(): Promise<void> {
  if (stored.length > 0) await transact('readwrite', (store) => store.clear());
  [stored, unsaved] = [[], []];
}
