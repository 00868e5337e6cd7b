/** Accounts' tokens. Only their hashes are stored. */
import { BatchedReader } from '../database/batched-reader';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { rowsStatement } from '../database/json-rows';
import { tokensTopic } from '../database/topics';
import type { WriteQueue } from '../database/write-queue';

export const MAX_TOKENS_PER_ACCOUNT = 1000;

export interface NewToken {
  readonly hash: string;
  readonly id: string;
  readonly label: string | null;
  readonly createdAt: number;
  readonly expiresAt: number | null;
}

export interface StoredToken extends NewToken {
  readonly account: string;
}

type TokenRow = Omit<StoredToken, 'createdAt' | 'expiresAt'> & {
  createdAt: number | bigint;
  expiresAt: number | bigint | null;
};

const parseToken = (row: TokenRow): StoredToken => ({
  ...row,
  createdAt: Number(row.createdAt),
  expiresAt: row.expiresAt === null ? null : Number(row.expiresAt),
});

export interface TokenAdded {
  readonly hasRevokedOldest: boolean;
}

/** An account that already has the most tokens allowed loses its oldest. */
export async function addToken(
  tx: Transaction,
  account: string,
  token: NewToken,
): Promise<TokenAdded> {
  const [oldest] = await tx.token.findMany({
    where: { account },
    orderBy: { createdAt: 'desc' },
    skip: MAX_TOKENS_PER_ACCOUNT - 1,
    take: 1,
  });
  if (oldest) await tx.token.delete({ where: { hash: oldest.hash } });
  await tx.token.create({ data: { ...token, account } });
  return { hasRevokedOldest: oldest !== undefined };
}

export class TokenStore {
  private readonly byHash: BatchedReader<StoredToken>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    const select = rowsStatement<{ hash: string }, TokenRow>(
      connection.dialect,
      'Token',
      ['hash'],
      (given) => `SELECT * FROM "Token" WHERE "hash" ${connection.dialect.isOneOf(given)}`,
    );
    this.byHash = new BatchedReader(async (hashes) => {
      const rows = await select(
        connection.reader,
        hashes.map((hash) => ({ hash })),
      );
      return rows.map((row) => [row.hash, parseToken(row)]);
    });
  }

  /** It may have expired. */
  find(hash: string): Promise<StoredToken | null> {
    return this.byHash.read(hash);
  }

  /** Those that have not expired, oldest first. */
  async list(account: string, now: number): Promise<StoredToken[]> {
    const rows = await this.connection.reader.token
      .findMany({
        where: { account, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
        orderBy: { createdAt: 'asc' },
      })
      .catch(failAsUnavailable);
    return rows.map(parseToken);
  }

  /** False if the account has no such token. */
  async revoke(account: string, id: string): Promise<boolean> {
    const count = await this.queue.transaction(
      async (tx) => (await tx.token.deleteMany({ where: { account, id } })).count || null,
      [tokensTopic(account)],
    );
    return count !== null;
  }

  async removeExpired(now: number): Promise<void> {
    const where = { expiresAt: { lte: now } };
    if (await this.connection.reader.token.findFirst({ where }).catch(failAsUnavailable))
      await this.queue.transaction((tx) => tx.token.deleteMany({ where }));
  }
}
