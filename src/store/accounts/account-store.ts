import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { insertUnlessTakenStatement, type Statement } from '../database/json-rows';
import { tokensTopic } from '../database/topics';
import type { WriteQueue } from '../database/write-queue';
import type { Account as AccountRow } from '../generated/sqlite/client';
import { addToOutbox } from '../jobs/outbox-store';
import { removePuzzleRowsOf } from '../puzzles/puzzle-rows';
import { accountLocker, type LockAccounts } from './lock-accounts';
import { addToken, type NewToken, type TokenAdded } from './token-store';

/** It holds secrets, so it is never sent or logged as it is. */
export type StoredAccount = AccountRow;

type Lookup = { nameKey: string } | { externalId: string } | { subjectHash: string };

/**
 * A condition on a write: the password that the caller proved must still be the account's. A caller
 * who needs no password, such as the admin, gives `{}`.
 */
export interface Proof {
  readonly passwordHash?: string | null;
}

export class AccountStore {
  private readonly insertUnlessTaken: Statement<StoredAccount, { username: string }>;
  private readonly lock: LockAccounts;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    // A unique violation is avoided, not caught, because its message would put an external id in the log.
    this.insertUnlessTaken = insertUnlessTakenStatement(connection.dialect, 'Account', [
      'username',
    ]);
    this.lock = accountLocker(connection.dialect);
  }

  /** It finds deleted accounts too, by name. */
  find(where: Lookup): Promise<StoredAccount | null> {
    return this.connection.reader.account.findUnique({ where }).catch(failAsUnavailable);
  }

  async deletedAmong(usernames: string[]): Promise<string[]> {
    const rows = await this.connection.reader.account
      .findMany({
        where: { username: { in: usernames }, deletedAt: { not: null } },
        select: { username: true },
      })
      .catch(failAsUnavailable);
    return rows.map(({ username }) => username);
  }

  /** False if another account has its name, external id or subject. */
  async insert(account: StoredAccount, token?: NewToken): Promise<boolean> {
    const outcome = await this.queue.transaction(async (tx) => {
      if ((await this.insertUnlessTaken(tx, [account])).length === 0) return null;
      if (token) await addToken(tx, account.username, token);
      return true;
    });
    return outcome !== null;
  }

  /** This gives null, and the methods below false, if the account is deleted or the proof is out of date. */
  addToken(username: string, token: NewToken, proof: Proof): Promise<TokenAdded | null> {
    return this.change(username, proof, (tx) => addToken(tx, username, token));
  }

  /** Also revokes every token but the one with the id `keptToken`. */
  async setPassword(
    username: string,
    passwordHash: string,
    keptToken: string | null,
    proof: Proof,
  ): Promise<boolean> {
    const isChanged = await this.change(username, proof, async (tx) => {
      await tx.account.update({ where: { username }, data: { passwordHash } });
      await tx.token.deleteMany({ where: { account: username, id: { not: keptToken ?? '' } } });
      return true;
    });
    return isChanged ?? false;
  }

  /** Removes every way to sign in, and leaves a note in the outbox to end the account's games. */
  async remove(username: string, deletedAt: number): Promise<boolean> {
    const isRemoved = await this.change(username, {}, async (tx) => {
      const data = { deletedAt, passwordHash: null, externalId: null, subjectHash: null };
      await tx.account.update({ where: { username }, data });
      await tx.token.deleteMany({ where: { account: username } });
      await removePuzzleRowsOf(tx, username);
      await addToOutbox(tx, 'end_games', [{ account: username, deletedAt }]);
      return true;
    });
    return isRemoved ?? false;
  }

  /** Each of these changes can revoke tokens, so the other servers are told. */
  private change<T>(
    username: string,
    proof: Proof,
    write: (tx: Transaction) => Promise<T>,
  ): Promise<T | null> {
    return this.queue.transaction(
      async (tx) => {
        await this.lock(tx, [username]);
        const where = { username, deletedAt: null, passwordHash: proof.passwordHash };
        return (await tx.account.count({ where })) === 0 ? null : write(tx);
      },
      [tokensTopic(username)],
    );
  }
}
