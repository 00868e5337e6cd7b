/** Tells whose account a token is. */
import { LRUCache } from 'lru-cache';
import { isRefusal, Refusal } from '../../errors/refusal';
import type { Proof } from '../../store/accounts/account-store';
import type { NewToken } from '../../store/accounts/token-store';
import { tokensTopic } from '../../store/database/topics';
import type { Store } from '../../store/store';
import { digest } from '../secrets';
import type { Subscriptions } from '../subscriptions';
import type { Cancel, Time } from '../time';
import { newAccount } from './new-account';
import { type Claims, looksLikeJwt, type OpenIdProvider } from './openid';
import { TOKEN_PREFIX } from './tokens';
import { usernameFrom } from './usernames';

/** A checked token is trusted for this long, which bounds the delay when another server revokes it. */
export const TOKEN_CACHE_MS = 1000;
const CACHED_TOKENS = 10_000;
const RECHECK_RETRY_MS = 1000;
/** `setTimeout` cannot wait longer than about 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Identity {
  readonly username: string;
  /** Null for a JWT, which this server did not issue and cannot revoke. */
  readonly tokenId: string | null;
  readonly expiresAt: number | null;
}

export const invalidToken = (): Refusal =>
  new Refusal(
    'invalid_token',
    "This is not an account's token, or it has expired or been revoked. POST /tokens signs in.",
    { kind: 'account_token' },
  );

export class Identities {
  private readonly cache = new LRUCache<string, { identity: Identity; checkedAt: number }>({
    max: CACHED_TOKENS,
  });
  private revocations = 0;

  constructor(
    private readonly store: Store,
    private readonly subscriptions: Subscriptions,
    private readonly provider: OpenIdProvider | null,
    private readonly time: Time,
  ) {}

  /** Whether the token is meant as an account's, be it valid or not. */
  recognises(token: string): boolean {
    return token.startsWith(TOKEN_PREFIX) || (this.provider !== null && looksLikeJwt(token));
  }

  async authenticate(token: string): Promise<Identity> {
    const hash = digest(token);
    const now = this.time.now();
    const cached = this.cache.get(hash);
    if (cached && Math.abs(now - cached.checkedAt) < TOKEN_CACHE_MS)
      return this.unlessExpired(cached.identity);
    const { revocations } = this;
    const identity = await this.check(token);
    // A token that was revoked during the query must not be cached as valid.
    if (revocations === this.revocations) this.cache.set(hash, { identity, checkedAt: now });
    return identity;
  }

  /** False if the account is deleted or the proof is out of date. One token too many revokes the oldest. */
  async addToken(username: string, token: NewToken, proof: Proof): Promise<boolean> {
    const added = await this.store.accounts.addToken(username, token, proof);
    if (added?.hasRevokedOldest) this.noteRevocation(username);
    return added !== null;
  }

  /** Runs a write that may revoke some of an account's tokens. A write that fails may still have done so. */
  async revoking<T>(username: string, write: Promise<T>): Promise<T> {
    try {
      return await write;
    } finally {
      this.noteRevocation(username);
    }
  }

  /** Calls `onEnd` when the token expires or is revoked, on any server, unless `signal` aborts first. */
  watch(token: string, identity: Identity, signal: AbortSignal, onEnd: () => void): void {
    if (signal.aborted) return;
    let cancelTimer: Cancel | null = null;
    const recheckIn = (delayMs: number): void => {
      cancelTimer?.();
      if (!signal.aborted && delayMs < Infinity)
        cancelTimer = this.time.after(Math.min(delayMs, LONGEST_TIMER_MS), recheck);
    };
    const msUntilExpiry = (): number => (identity.expiresAt ?? Infinity) - this.time.now();
    const recheck = (): void => {
      // An expiry must not wait for the database or the identity provider, which may be away.
      if (msUntilExpiry() <= 0) return onEnd();
      this.check(token, { mayCreate: false }).then(
        () => recheckIn(msUntilExpiry()),
        (error) => (isRefusal(error, 'unavailable') ? recheckIn(RECHECK_RETRY_MS) : onEnd()),
      );
    };
    const unsubscribe = this.subscriptions.onChange(tokensTopic(identity.username), recheck);
    signal.addEventListener('abort', () => {
      unsubscribe();
      cancelTimer?.();
    });
    // The identity may have come from the cache.
    recheck();
  }

  private noteRevocation(username: string): void {
    this.revocations++;
    this.cache.clear();
    this.subscriptions.publish(tokensTopic(username), null);
  }

  private async check(token: string, { mayCreate } = { mayCreate: true }): Promise<Identity> {
    if (this.provider && looksLikeJwt(token)) {
      const claims = await this.provider.verify(token);
      const username = await this.accountOf(claims, mayCreate);
      return this.unlessExpired({ username, tokenId: null, expiresAt: claims.expiresAt });
    }
    const found = await this.store.tokens.find(digest(token));
    if (!found) throw invalidToken();
    const { account: username, id: tokenId, expiresAt } = found;
    return this.unlessExpired({ username, tokenId, expiresAt });
  }

  private unlessExpired(identity: Identity): Identity {
    if (this.time.now() >= (identity.expiresAt ?? Infinity)) throw invalidToken();
    return identity;
  }

  /** The first request of a provider's user makes their account. */
  private async accountOf({ subject, suggestedName }: Claims, mayCreate: boolean): Promise<string> {
    const subjectHash = digest(subject);
    for (let attempt = 0; ; attempt++) {
      const found = await this.store.accounts.find({ subjectHash });
      if (found) return found.username;
      if (!mayCreate) throw invalidToken();
      const username = usernameFrom(suggestedName, attempt);
      await this.store.accounts.insert(newAccount({ username, subjectHash }, this.time.now()));
    }
  }
}
