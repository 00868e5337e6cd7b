import { existsSync } from 'node:fs';
import { connectCopySource, connectCopyTarget, isPostgresUrl } from '../store/database/connect';
import { copyDatabase } from '../store/database/copy';
import { sqliteFile } from '../store/database/sqlite/file';
import { DATABASE_URL, DATABASE_URL_FORMS, openWith } from './database';
import { Failure, messageOf } from './failure';
import { collectGarbageSooner } from './heap';

export async function copy({ from, to }: { from: string; to: string }): Promise<void> {
  collectGarbageSooner();
  for (const [flag, url] of Object.entries({ '--from': from, '--to': to })) {
    if (!DATABASE_URL.test(url))
      throw new Failure(`${flag} is not valid: expected ${DATABASE_URL_FORMS}.`);
  }
  if (!isPostgresUrl(from) && !existsSync(sqliteFile(from)))
    throw new Failure(`There is no database at ${sqliteFile(from)} (--from).`);
  // The source is checked first, so that a mistake in it creates no target.
  const source = await openWith(connectCopySource, from, '--from');
  try {
    const target = await openWith(connectCopyTarget, to, '--to');
    const copied = await copyDatabase(source, target).finally(() => target.close());
    const { Game: games, Event: events, Review: reviews = 0, Account: accounts } = copied;
    console.log(`Copied ${games} games, with ${events} events and ${reviews} reviews.`);
    if (accounts) console.log(`Copied ${accounts} accounts, with their tokens and ratings.`);
    if (copied.Tournament) console.log(`Copied ${copied.Tournament} tournaments.`);
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure(`Nothing was copied: ${messageOf(error)}.`);
  } finally {
    await source.close();
  }
}
