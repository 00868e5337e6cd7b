import type { Dialect, Transaction } from '../database/connection';
import { rowsStatement } from '../database/json-rows';

export type LockAccounts = (tx: Transaction, usernames: readonly string[]) => Promise<unknown>;

/**
 * Makes the function that keeps other servers from changing these accounts, their tokens or their
 * ratings until the transaction ends. All servers lock in one order, so that none deadlock.
 */
export function accountLocker(dialect: Dialect): LockAccounts {
  const select = rowsStatement<{ username: string }>(
    dialect,
    'Account',
    ['username'],
    (given) => `SELECT "username" FROM "Account" WHERE "username" ${dialect.isOneOf(given)}
      ORDER BY "username" ${dialect.lockRows}`,
  );
  return (tx, usernames) =>
    select(
      tx,
      usernames.map((username) => ({ username })),
    );
}
