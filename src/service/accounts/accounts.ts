/** Reading accounts, and the ways to get and revoke tokens that need no password. */
import { Refusal } from '../../errors/refusal';
import { isoTime, optionalTime } from '../../game/game';
import { type RatingView, viewRating } from '../../rating/rating';
import type { StoredAccount } from '../../store/accounts/account-store';
import type { Store } from '../../store/store';
import type { Time } from '../time';
import type { Identities, Identity } from './identities';
import { newAccount, usernameTaken } from './new-account';
import { makeToken, type TokenRequest } from './tokens';
import { isUsername, nameKeyOf } from './usernames';

export interface AccountView {
  readonly username: string;
  readonly bot: boolean;
  readonly createdAt: string;
  readonly ratings: Readonly<Record<string, RatingView>>;
  readonly externalId?: string;
}

export interface SignedIn {
  readonly account: AccountView;
  readonly token: string;
}

export interface VouchRequest extends TokenRequest {
  readonly username: string;
  readonly externalId: string;
  readonly bot: boolean;
}

interface TokenView {
  readonly id: string;
  readonly label: string | null;
  readonly createdAt: string;
  readonly expiresAt: string | null;
  readonly current: boolean;
}

export const accountNotFound = (name: string): Refusal =>
  new Refusal(
    'account_not_found',
    // Text that cannot be a name is not repeated, since it could be anything.
    `There is no account ${isUsername(name) ? `named ${name}` : 'of that name'}. Check the spelling.`,
  );

export class Accounts {
  constructor(
    private readonly store: Store,
    private readonly identities: Identities,
    private readonly time: Time,
  ) {}

  /** By a name in any letter case or width. It finds deleted accounts too. */
  async find(name: string): Promise<StoredAccount | null> {
    // PostgreSQL refuses a query that holds a NUL.
    return name.includes('\0') ? null : this.store.accounts.find({ nameKey: nameKeyOf(name) });
  }

  async require(name: string): Promise<StoredAccount> {
    const account = await this.find(name);
    if (!account || account.deletedAt !== null) throw accountNotFound(name);
    return account;
  }

  async view(account: StoredAccount, { isAdmin } = { isAdmin: false }): Promise<AccountView> {
    const { username, bot, createdAt, externalId } = account;
    const ratings = [...(await this.store.ratings.ofAccount(username))].map(
      ([rules, rating]) => [rules, viewRating(rating, this.time.now())] as const,
    );
    return {
      username,
      bot,
      createdAt: isoTime(Number(createdAt)),
      ratings: Object.fromEntries(ratings),
      ...(isAdmin && externalId !== null && { externalId }),
    };
  }

  /** For the admin: a token for one of a site's own users, whose account is made the first time. */
  async vouch(request: VouchRequest): Promise<SignedIn & { isNew: boolean }> {
    const { username, externalId, bot } = request;
    const fresh = newAccount({ username, externalId, bot }, this.time.now());
    const { token, stored } = makeToken(request, this.time.now());
    const known = await this.store.accounts.find({ externalId });
    if (!known && (await this.store.accounts.insert(fresh, stored)))
      return { account: await this.view(fresh, { isAdmin: true }), token, isNew: true };
    // The insert also fails if another request has just made this user's account.
    const account = known ?? (await this.store.accounts.find({ externalId }));
    if (!account) throw usernameTaken(username);
    return { ...(await this.issueToken(account, request)), isNew: false };
  }

  /** For the admin. */
  async issueToken(account: StoredAccount, request: TokenRequest): Promise<SignedIn> {
    const { token, stored } = makeToken(request, this.time.now());
    if (!(await this.identities.addToken(account.username, stored, {})))
      throw accountNotFound(account.username);
    return { account: await this.view(account, { isAdmin: true }), token };
  }

  async tokensOf({ username, tokenId }: Identity): Promise<TokenView[]> {
    const tokens = await this.store.tokens.list(username, this.time.now());
    return tokens.map(({ id, label, createdAt, expiresAt }) => ({
      id,
      label,
      createdAt: isoTime(createdAt),
      expiresAt: optionalTime(expiresAt),
      current: id === tokenId,
    }));
  }

  async revokeToken({ username, tokenId }: Identity, named: string): Promise<void> {
    const id = named === 'current' ? tokenId : named;
    const wasThere =
      id !== null &&
      /^\w+$/.test(id) &&
      (await this.identities.revoking(username, this.store.tokens.revoke(username, id)));
    if (wasThere) return;
    const detail =
      id === null
        ? 'A JWT cannot be revoked here. Sign out at its provider.'
        : 'This account has no token with that id. GET /account/tokens lists them.';
    throw new Refusal('not_found', detail, { kind: 'token' });
  }
}
