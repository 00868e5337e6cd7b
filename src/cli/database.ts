import { connect, isPostgresUrl } from '../store/database/connect';
import type { Connection } from '../store/database/connection';
import { Store } from '../store/store';
import { Failure, messageOf } from './failure';

export const DATABASE_URL = /^(file:(?!:memory:)[^?]|postgres(ql)?:\/\/)/;
export const DATABASE_URL_FORMS = 'file:PATH or postgresql://USER:PASSWORD@HOST/DATABASE';

const PLAIN_POSTGRES_URL =
  /^(\w+:\/\/)(?:[^/?#]*@)?((?:[\w.%-]*|\[[\da-f:]+\])(?::\d+)?(?:\/[\w.%-]*)?)(?:\?[^@]*)?$/i;

/**
 * Returns the URL without its user, password and parameters, so that it is safe to print. If those
 * parts cannot be told apart with certainty, only the scheme is shown.
 */
export function showUrl(url: string): string {
  if (!isPostgresUrl(url)) return url.replace(/\?.*/s, '');
  const [, scheme = 'postgresql://', place = '...'] = PLAIN_POSTGRES_URL.exec(url) ?? [];
  return scheme + place;
}

/**
 * Opens a database, and turns a failure into a message for the user. `setting` names the variable
 * or option that the URL came from.
 */
export async function openWith<Database>(
  open: (url: string) => Promise<Database>,
  url: string,
  setting: string,
): Promise<Database> {
  try {
    return await open(url);
  } catch (error) {
    throw new Failure(
      `Cannot use the database ${showUrl(url)} (${setting}): ${messageOf(error)}.`,
      { cause: error },
    );
  }
}

export function openDatabase(url: string, setting: string, asServer: boolean): Promise<Connection> {
  return openWith(() => connect(url, asServer), url, setting);
}

export async function openStore(url: string, { asServer }: { asServer: boolean }): Promise<Store> {
  return new Store(await openDatabase(url, 'DATABASE_URL', asServer));
}
