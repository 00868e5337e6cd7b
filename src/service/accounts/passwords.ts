/** Hashing passwords, which is slow on purpose, without slowing anything else. */
import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { overloaded, Refusal } from '../../errors/refusal';
import { KeyedQueue } from '../keyed-queue';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 256;
export const MAX_QUEUED_PASSWORDS = 64;
export const MAX_QUEUED_PASSWORDS_PER_CLIENT = 32;

interface Cost {
  readonly N: number;
  readonly r: number;
  readonly p: number;
}

/** Of OWASP's equally strong settings for scrypt, one that needs only 16 MiB. Each hash records its own. */
const COST: Cost = { N: 2 ** 14, r: 8, p: 5 };
const KEY_BYTES = 32;
/** Hashes run on Node's pool of four threads. One thread is left for files, and one core for requests. */
const HASHES_AT_ONCE = Math.max(1, Math.min(3, availableParallelism() - 1));

const makeHash = (salt: Buffer, key: Buffer): string =>
  ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), key.toString('base64url')].join(
    '$',
  );

/** No password matches it, but checking takes as long as for a real one. */
const DECOY = makeHash(randomBytes(16), randomBytes(KEY_BYTES));

export class Passwords {
  private readonly clients = new KeyedQueue();
  private readonly threads = new KeyedQueue();
  private readonly waitingByClient = new Map<string, number>();
  private waiting = 0;
  private started = 0;

  /**
   * Runs `task`, which may call `hash` and `matches`, after the client's earlier tasks. So one client's
   * flood delays others by only one hash, and its guesses are counted one by one.
   */
  async inTurn<T>(client: string, task: () => Promise<T>): Promise<T> {
    if ((this.waitingByClient.get(client) ?? 0) >= MAX_QUEUED_PASSWORDS_PER_CLIENT) {
      throw new Refusal(
        'rate_limited',
        'This client has too many passwords waiting to be checked.',
        {
          kind: 'passwords_waiting',
          limit: MAX_QUEUED_PASSWORDS_PER_CLIENT,
        },
      );
    }
    if (this.waiting >= MAX_QUEUED_PASSWORDS)
      throw overloaded('passwords are waiting to be checked', MAX_QUEUED_PASSWORDS);
    this.count(client, 1);
    try {
      return await this.clients.run(client, task);
    } finally {
      this.count(client, -1);
    }
  }

  async hash(password: string): Promise<string> {
    const salt = randomBytes(16);
    return makeHash(salt, await this.deriveKey(password, salt, COST));
  }

  /** It does the same work when there is no hash, so that its time does not tell whether a name exists. */
  async matches(password: string, hash: string | null | undefined): Promise<boolean> {
    const [, N, r, p, salt, key] = (hash ?? DECOY).split('$');
    const cost = { N: Number(N), r: Number(r), p: Number(p) };
    const derived = await this.deriveKey(password, Buffer.from(salt, 'base64url'), cost);
    return timingSafeEqual(derived, Buffer.from(key, 'base64url'));
  }

  /** The password is normalised, because keyboards encode the same accented letter in different ways. */
  private deriveKey(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
    return this.threads.run(
      String(this.started++ % HASHES_AT_ONCE),
      () =>
        new Promise((resolve, reject) =>
          scrypt(password.normalize('NFKC'), salt, KEY_BYTES, cost, (error, key) =>
            error ? reject(error) : resolve(key),
          ),
        ),
    );
  }

  private count(client: string, change: 1 | -1): void {
    const own = (this.waitingByClient.get(client) ?? 0) + change;
    if (own === 0) this.waitingByClient.delete(client);
    else this.waitingByClient.set(client, own);
    this.waiting += change;
  }
}
