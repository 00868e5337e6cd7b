/** Fills a SQLite database with other people's accounts, games and ratings, from outside the server. */
import type Sqlite from 'better-sqlite3';
import { type Random, seededRandom } from '../../src/engine/random';
import { afterGame, type Rating } from '../../src/rating/rating';
import { makeRatingRow } from '../../src/store/ratings/rating-rows';
import { upTo } from './size';
import { growTo, withDatabase } from './stored-games';

/** The games between the accounts with these names are the ones that are copied. */
export const MODELS = ['ModelOne', 'ModelTwo'] as const;

const nameOf = (index: number): string => `player${index}`;

/** Half of the accounts are regulars. The others have played once, so they tie at two provisional ratings. */
function ratingOf(index: number, random: Random, now: number): Rating {
  if (index % 2 === 0) return afterGame(undefined, undefined, Number(index % 4 === 0), now);
  const rating = 1000 + 500 * (random() + random());
  return { rating, deviation: 60, volatility: 0.06, games: 20, playedAt: now };
}

function addAccounts(db: Sqlite.Database, count: number): void {
  const addAccount = db.prepare(
    'INSERT INTO Account (username, nameKey, bot, createdAt) VALUES (@account, @account, 0, @playedAt)',
  );
  const addToken = db.prepare(
    `INSERT INTO Token (hash, id, account, createdAt)
      VALUES (hex(randomblob(11)), hex(randomblob(8)), @account, @playedAt)`,
  );
  const addRating = db.prepare(
    `INSERT INTO Rating (account, rules, rating, deviation, volatility, games, playedAt, establishedUntil, isEstablished)
      VALUES (@account, @rules, @rating, @deviation, @volatility, @games, @playedAt, @establishedUntil, @establishedUntil IS NOT NULL)`,
  );
  const [random, now] = [seededRandom(1), Date.now()];
  for (const index of upTo(count)) {
    const row = makeRatingRow(nameOf(index), 'freestyle', ratingOf(index, random, now));
    for (const statement of [addAccount, addToken, addRating]) statement.run(row);
  }
}

/** Hands each copy, which has no seats yet, to two different accounts. */
function seatAccounts(db: Sqlite.Database, accounts: number): void {
  const renamed = (column: string): string =>
    `${column} = replace(replace(${column}, '${MODELS[0]}', @first), '${MODELS[1]}', @second)`;
  const rename = db.prepare(
    `UPDATE Game SET ${['settings', 'standing', 'name1', 'name2'].map(renamed).join(', ')} WHERE key = @key`,
  );
  const addSeat = db.prepare(
    `INSERT INTO AccountSeat (gameKey, account, createdAt, status)
      SELECT key, ?, createdAt, status FROM Game WHERE key = ?`,
  );
  const copies = db
    .prepare<[], number>('SELECT key FROM Game WHERE key NOT IN (SELECT gameKey FROM AccountSeat)')
    .pluck()
    .all();
  const random = seededRandom(2);
  for (const key of copies) {
    const other = key + 1 + Math.floor(random() * (accounts - 1));
    const [first, second] = [key, other].map((index) => nameOf(index % accounts));
    rename.run({ key, first, second });
    for (const account of [first, second]) addSeat.run(account, key);
  }
}

/** Adds that many accounts, and brings the games up to their total. */
export function populate(file: string, games: number, accounts: number): void {
  growTo(file, games, `name1 = '${MODELS[0]}'`);
  withDatabase(file, (db) => {
    db.pragma('synchronous = OFF');
    db.pragma('cache_size = -100000');
    db.transaction(() => {
      addAccounts(db, accounts);
      seatAccounts(db, accounts);
    })();
  });
}
