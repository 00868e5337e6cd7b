/** A server leaves its address beside its SQLite file, where `gomoku play` can find it. */
import { readFile, rm, writeFile } from 'node:fs/promises';
import { isPostgresUrl } from '../store/database/connect';
import { sqliteFile } from '../store/database/sqlite/file';

const addressFile = (databaseUrl: string): string => `${sqliteFile(databaseUrl)}.url`;

/** Gives the function that takes the address away again. A server runs on without either. */
export async function postAddress(databaseUrl: string, url: string): Promise<() => Promise<void>> {
  if (isPostgresUrl(databaseUrl)) return () => Promise.resolve();
  const file = addressFile(databaseUrl);
  await writeFile(
    file,
    url.replace('//0.0.0.0:', '//127.0.0.1:').replace('//[::]:', '//[::1]:'),
  ).catch(() => {});
  return () => rm(file, { force: true }).catch(() => {});
}

/** A killed server leaves its address behind, so this counts only while the database is locked. */
export const readAddress = (databaseUrl: string): Promise<string | null> =>
  readFile(addressFile(databaseUrl), 'utf8').catch(() => null);
