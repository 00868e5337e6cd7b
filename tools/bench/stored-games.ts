/** Measures and enlarges a SQLite database from outside the server. */
import { randomBytes } from 'node:crypto';
import Sqlite from 'better-sqlite3';

export function withDatabase<Result>(file: string, use: (db: Sqlite.Database) => Result): Result {
  const db = new Sqlite(file, { fileMustExist: true });
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** Tables and indexes, with the pages that are still in the write-ahead log. */
export const databaseBytes = (file: string): number =>
  withDatabase(
    file,
    (db) =>
      Number(db.pragma('page_count', { simple: true })) *
      Number(db.pragma('page_size', { simple: true })),
  );

export const copyDatabase = (file: string, target: string): void =>
  withDatabase(file, (db) => void db.prepare('VACUUM INTO ?').run(target));

/** Adds copies of the games that meet an SQL condition, each with a new id and a later date. Gives all such games' ids. */
export function growTo(file: string, total: number, condition: string): string[] {
  return withDatabase(file, (db) => {
    const column = <Value>(sql: string): Value[] => db.prepare<[], Value>(sql).pluck().all();
    const columnsOf = (table: string, ...apart: string[]): string =>
      column<string>(`SELECT name FROM pragma_table_info('${table}')`)
        .filter((name) => !apart.includes(name))
        .map((name) => `"${name}"`)
        .join(', ');
    const game = columnsOf('Game', 'key', 'id', 'createdAt');
    const event = columnsOf('Event', 'gameKey');
    const copyGame = db.prepare(
      `INSERT INTO Game (id, createdAt, ${game}) SELECT ?, ?, ${game} FROM Game WHERE key = ?`,
    );
    const copyEvents = db.prepare(
      `INSERT INTO Event (gameKey, ${event}) SELECT ?, ${event} FROM Event WHERE gameKey = ?`,
    );
    const models = column<number>(`SELECT key FROM Game WHERE ${condition}`);
    const [present] = column<number>('SELECT count(*) FROM Game');
    const [latest] = column<number>('SELECT max(createdAt) FROM Game');

    db.pragma('synchronous = OFF');
    db.pragma('cache_size = -100000');
    db.transaction(() => {
      for (let index = present; index < total; index++) {
        const model = models[index % models.length];
        const id = randomBytes(12).toString('base64url');
        copyEvents.run(copyGame.run(id, latest + index, model).lastInsertRowid, model);
      }
    })();
    return column<string>(`SELECT id FROM Game WHERE ${condition} ORDER BY id`);
  });
}
