import { existsSync } from 'node:fs';
import { isPostgresUrl } from '../store/connect';
import { copyDatabase } from '../store/copy';
import { sqliteFile } from '../store/sqlite/file';
import { DATABASE_URL, DATABASE_URL_FORMS, openDatabase } from './database';
import { Failure, messageOf } from './failure';

export async function copy({ from, to }: { from: string; to: string }): Promise<void> {
  for (const [flag, url] of Object.entries({ '--from': from, '--to': to })) {
    if (!DATABASE_URL.test(url))
      throw new Failure(`${flag} is not valid: expected ${DATABASE_URL_FORMS}.`);
  }
  if (!isPostgresUrl(from) && !existsSync(sqliteFile(from)))
    throw new Failure(`There is no database at ${sqliteFile(from)} (--from).`);
  // Opened as a server would, so that no move can be acknowledged there and then left behind.
  const source = await openDatabase(from, '--from', true);
  try {
    const target = await openDatabase(to, '--to', true);
    const { games, events, reviews } = await copyDatabase(source, target).finally(() =>
      target.close(),
    );
    console.log(`Copied ${games} games, with ${events} events and ${reviews} reviews.`);
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure(`Nothing was copied: ${messageOf(error)}.`);
  } finally {
    await source.close();
  }
}
