/** The PostgreSQL schema is the SQLite one with another provider, so the two cannot drift apart. */
export const toPostgresSchema = (schema: string): string =>
  schema
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace('../src/store/generated/sqlite', '../../src/store/generated/postgres');
