/** A server leaves its address beside its SQLite file, where `gomoku play` can find it. */
import { readFile, rm, writeFile } from 'node:fs/promises';
import { isPostgresUrl } from '../store/database/connect';
import { sqliteFile } from '../store/database/sqlite/file';

const addressFile = (databaseUrl: string): string => `${sqliteFile(databaseUrl)}.url`;

/**
 * Writes the address file and returns a function that removes it. Errors in either are ignored,
 * because the server works without the file.
 */
export async function writeAddressFile(
  databaseUrl: string,
  url: string,
): Promise<() => Promise<void>> {
  if (isPostgresUrl(databaseUrl)) return () => Promise.resolve();
  const file = addressFile(databaseUrl);
  await writeFile(
    file,
    url.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:'),
  ).catch(() => {});
  return () => rm(file, { force: true }).catch(() => {});
}

/**
 * A killed server leaves its address file behind, so trust the result only while the database is
 * locked.
 */
export const readAddressFile = (databaseUrl: string): Promise<string | null> =>
  readFile(addressFile(databaseUrl), 'utf8').catch(() => null);
