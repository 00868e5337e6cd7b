import type { Connection } from './connection';

export const isPostgresUrl = (url: string): boolean => /^postgres(ql)?:\/\//.test(url);

/* eslint-disable @typescript-eslint/no-require-imports -- a server should not load the provider that it does not use */

/** Opens and migrates a database. Only one process may open a SQLite file as its server. */
export async function connect(url: string, asServer: boolean): Promise<Connection> {
  return isPostgresUrl(url)
    ? (require('./postgres/connect') as typeof import('./postgres/connect')).connectPostgres(url)
    : (require('./sqlite/connect') as typeof import('./sqlite/connect')).connectSqlite(
        url,
        asServer,
      );
}
