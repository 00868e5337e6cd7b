import type { Connection, Source } from './connection';

export const isPostgresUrl = (url: string): boolean => /^postgres(ql)?:\/\//.test(url);

/* eslint-disable @typescript-eslint/no-require-imports -- a server should not load the provider that it does not use */
const load = {
  postgres: () => require('./postgres/connect') as typeof import('./postgres/connect'),
  sqlite: () => require('./sqlite/connect') as typeof import('./sqlite/connect'),
  sqliteSource: () => require('./sqlite/source') as typeof import('./sqlite/source'),
};

/** Opens and migrates a database. Only one process may open a SQLite file as its server. */
export async function connect(url: string, asServer: boolean): Promise<Connection> {
  return isPostgresUrl(url)
    ? load.postgres().connectPostgres(url, { hasTimeouts: true })
    : load.sqlite().connectSqlite(url, asServer);
}

/** Opens a database that must exist, and neither migrates it nor writes to it. */
export async function connectCopySource(url: string): Promise<Source> {
  return isPostgresUrl(url)
    ? load.postgres().openPostgresSource(url)
    : load.sqliteSource().openSqliteSource(url);
}

/**
 * A SQLite target is locked as a server would lock it, so that no server can start on a partial
 * copy.
 */
export async function connectCopyTarget(url: string): Promise<Connection> {
  return isPostgresUrl(url)
    ? load.postgres().connectPostgres(url, { hasTimeouts: false })
    : load.sqlite().connectSqlite(url, true);
}
