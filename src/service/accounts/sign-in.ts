/** Everything that takes a password. `client` identifies the sender's network address, for the limits. */
import { isRefusal, Refusal } from '../../errors/refusal';
import type { StoredAccount } from '../../store/accounts/account-store';
import type { Store } from '../../store/store';
import type { ServerPolicy } from '../games/visibility';
import type { Time } from '../time';
import { accountNotFound, type Accounts, type SignedIn } from './accounts';
import { AttemptLimit, type AttemptRule } from './attempt-limit';
import type { Identities, Identity } from './identities';
import { newAccount, usernameTaken } from './new-account';
import { Passwords } from './passwords';
import { makeToken, type TokenRequest } from './tokens';
import { nameKeyOf } from './usernames';

const WINDOW_MS = 15 * 60 * 1000;
export const ATTEMPT_RULES = {
  wrongPasswords: {
    kind: 'wrong_passwords',
    what: 'wrong passwords for this name',
    limit: 10,
    windowMs: WINDOW_MS,
  },
  failures: { kind: 'failed_sign_ins', what: 'failed sign-ins', limit: 100, windowMs: WINDOW_MS },
  signUps: { kind: 'sign_ups', what: 'sign-ups', limit: 60, windowMs: WINDOW_MS },
} satisfies Record<string, AttemptRule>;

export interface Credentials extends TokenRequest {
  readonly username: string;
  readonly password: string;
}

const invalidCredentials = (): Refusal =>
  new Refusal('invalid_credentials', 'The username or the password is wrong.');

export class SignIn {
  private readonly passwords = new Passwords();
  private readonly wrongPasswords: AttemptLimit;
  /** These two are null on a server whose rate limit is off. */
  private readonly failures: AttemptLimit | null;
  private readonly signUps: AttemptLimit | null;

  constructor(
    private readonly store: Store,
    private readonly accounts: Accounts,
    private readonly identities: Identities,
    private readonly time: Time,
    private readonly policy: ServerPolicy,
  ) {
    this.wrongPasswords = new AttemptLimit(ATTEMPT_RULES.wrongPasswords, time);
    this.failures = policy.limitsRates ? new AttemptLimit(ATTEMPT_RULES.failures, time) : null;
    this.signUps = policy.limitsRates ? new AttemptLimit(ATTEMPT_RULES.signUps, time) : null;
  }

  async signUp(
    request: Credentials & { readonly bot: boolean },
    client: string,
    isAdmin: boolean,
  ): Promise<SignedIn> {
    const { username, password, bot } = request;
    if (!this.policy.allowsSignUp && !isAdmin) {
      throw new Refusal(
        'not_permitted',
        'Signing up is closed here. Ask the operator for an account.',
        {
          kind: 'sign_up_closed',
        },
      );
    }
    const limit = isAdmin ? null : this.signUps;
    limit?.check(client);
    const passwordHash = await this.passwords.inTurn(client, async () => {
      limit?.check(client);
      if (await this.accounts.find(username)) throw usernameTaken(username);
      limit?.count(client);
      return this.passwords.hash(password);
    });
    const account = newAccount({ username, bot, passwordHash }, this.time.now());
    const { token, stored } = makeToken(request, this.time.now());
    if (!(await this.store.accounts.insert(account, stored))) throw usernameTaken(username);
    return { account: await this.accounts.view(account), token };
  }

  async signIn(request: Credentials, client: string): Promise<SignedIn> {
    const account = await this.verify(request, client);
    const { token, stored } = makeToken(request, this.time.now());
    // If the password was changed during the check, the old one must not yield a token.
    if (!(await this.identities.addToken(account.username, stored, account)))
      throw invalidCredentials();
    return { account: await this.accounts.view(account), token };
  }

  /** Revokes the account's other tokens. */
  async changePassword(
    { username, tokenId }: Identity,
    { current, password }: { current: string; password: string },
    client: string,
  ): Promise<void> {
    const account = await this.verify({ username, password: current }, client).catch(
      (error: unknown) => {
        throw isRefusal(error, 'invalid_credentials')
          ? error.reworded('The current password is wrong.')
          : error;
      },
    );
    const hash = await this.passwords.inTurn(client, () => this.passwords.hash(password));
    const write = this.store.accounts.setPassword(username, hash, tokenId, account);
    if (!(await this.identities.revoking(username, write))) throw invalidCredentials();
  }

  /** For the admin. It revokes all the account's tokens. */
  async resetPassword(name: string, password: string, client: string): Promise<void> {
    const { username } = await this.accounts.require(name);
    const hash = await this.passwords.inTurn(client, () => this.passwords.hash(password));
    const write = this.store.accounts.setPassword(username, hash, null, {});
    if (!(await this.identities.revoking(username, write))) throw accountNotFound(name);
  }

  private verify({ username, password }: Credentials, client: string): Promise<StoredAccount> {
    const clientAndName = `${client} ${nameKeyOf(username)}`;
    const checkLimits = (): void => {
      this.wrongPasswords.check(clientAndName);
      this.failures?.check(client);
    };
    // They are checked before waiting, to refuse quickly, and after, to count the guesses that were ahead.
    checkLimits();
    return this.passwords.inTurn(client, async () => {
      checkLimits();
      const account = await this.accounts.find(username);
      if ((await this.passwords.matches(password, account?.passwordHash)) && account)
        return account;
      this.wrongPasswords.count(clientAndName);
      this.failures?.count(client);
      throw invalidCredentials();
    });
  }
}
