/** What a route can demand of its caller. The router enforces a route's `credential` before its handler runs. */
import type { Request } from 'express';
import { isRefusal, Refusal } from '../errors/refusal';
import { type Identities, type Identity, invalidToken } from '../service/accounts/identities';
import type { RematchCaller } from '../service/games/rematches';
import type { Creator } from '../service/games/seat-accounts';
import { accountRequired, type Bearer } from '../service/games/seat-auth';
import { digest, looksLikeSeatToken, matchesDigest } from '../service/secrets';
import type { Organiser } from '../service/tournaments/tournaments';

/** The operator's secrets. */
export interface Secrets {
  readonly apiKey?: string;
  readonly adminToken?: string;
}

/** Each throws a refusal, or gives what the handler may know about the caller. */
export const CREDENTIALS = {
  none: (): void => {},

  /** Needed if the server has an `API_KEY`. An account's token stands in for it. */
  async apiKey(req: Request, secrets: Secrets, identities: Identities): Promise<void> {
    const { refusalToStart } = await CREDENTIALS.apiKeyToStart(req, secrets, identities);
    if (refusalToStart) throw refusalToStart;
  },

  /**
   * The API key is needed only if the request turns out to start new work. The handler is given the
   * refusal to throw in that case.
   */
  async apiKeyToStart(
    req: Request,
    secrets: Secrets,
    identities: Identities,
  ): Promise<{ refusalToStart: Refusal | null }> {
    const refusal = apiKeyRefusal(req, secrets);
    try {
      return { refusalToStart: refusal && (await accountOf(req, identities)) ? null : refusal };
    } catch (error) {
      // A token that no longer works must not keep its holder from what anyone may read.
      if (isRefusal(error, 'invalid_token')) return { refusalToStart: error };
      throw error;
    }
  },

  /** As `apiKey`, for what will belong to the caller's account if it has one. */
  async importer(
    req: Request,
    secrets: Secrets,
    identities: Identities,
  ): Promise<{ account?: string }> {
    const account = await accountOf(req, identities);
    const refusal = apiKeyRefusal(req, secrets, account);
    if (refusal) throw refusal;
    return { account };
  },

  /** An account, the admin, or else anyone who passes `apiKey`. */
  async creator(req: Request, secrets: Secrets, identities: Identities): Promise<Creator> {
    if (isSame(bearerToken(req), secrets.adminToken)) return { isAdmin: true };
    return CREDENTIALS.importer(req, secrets, identities);
  },

  /** As `creator`, but the handler is given the refusals: which secret is missing depends on what is asked for. */
  async organiser(req: Request, secrets: Secrets, identities: Identities): Promise<Organiser> {
    const refusalUnlessAdmin = adminRefusal(req, secrets);
    if (!refusalUnlessAdmin) return { refusalToStart: null, refusalUnlessAdmin };
    const account = await accountOf(req, identities);
    return { account, refusalToStart: apiKeyRefusal(req, secrets, account), refusalUnlessAdmin };
  },

  /** The admin, or else anyone with the API key itself. The handler is given the refusal for what only the admin may do. */
  signUp(req: Request, secrets: Secrets): { refusalUnlessAdmin: Refusal | null } {
    const refusalUnlessAdmin = adminRefusal(req, secrets);
    const refusal = refusalUnlessAdmin && apiKeyRefusal(req, secrets);
    if (refusal) throw refusal;
    return { refusalUnlessAdmin };
  },

  async account(
    req: Request,
    _secrets: Secrets,
    identities: Identities,
  ): Promise<{ identity: Identity; token: string }> {
    const token = bearerToken(req);
    if (token === undefined) throw accountRequired('This');
    if (!identities.recognises(token)) throw invalidToken();
    return { identity: await identities.authenticate(token), token };
  },

  /** Anyone may call, and an account can ask for what is its own. */
  async accountOptional(
    req: Request,
    _secrets: Secrets,
    identities: Identities,
  ): Promise<{ account?: string }> {
    return { account: await accountOf(req, identities) };
  },

  adminToken(req: Request, secrets: Secrets): void {
    const refusal = adminRefusal(req, secrets);
    if (refusal) throw refusal;
  },

  /** The admin, or else an account. For an account, the handler is given the refusal for what only the admin may do. */
  async adminOrAccount(
    req: Request,
    secrets: Secrets,
    identities: Identities,
  ): Promise<{ account: string; refusal: Refusal } | null> {
    const refusal = adminRefusal(req, secrets);
    if (!refusal) return null;
    const account = await accountOf(req, identities);
    if (account === undefined) throw refusal;
    return { account, refusal };
  },

  /** Needed if the server has an `ADMIN_TOKEN`. */
  adminTokenIfSet(req: Request, secrets: Secrets): void {
    if (secrets.adminToken !== undefined) CREDENTIALS.adminToken(req, secrets);
  },

  /** Anyone may call, and the admin is shown more. */
  adminTokenOptional: (req: Request, { adminToken }: Secrets): { isAdmin: boolean } => ({
    isAdmin: isSame(bearerToken(req), adminToken),
  }),

  /**
   * A seat's token or an account's. Only the game knows whether it needs one and whose seat it is, so
   * the service checks that when it has loaded the game.
   */
  async seatToken(req: Request, _secrets: Secrets, identities: Identities): Promise<Bearer> {
    const account = await accountOf(req, identities);
    return account === undefined ? { token: bearerToken(req) } : { account };
  },

  /** The admin, an account or a study's token. The service checks the last two against the study. */
  studyToken: adminOrBearer,

  /** The same, with the token of a tournament's arbiter or of an entrant. */
  tournamentToken: adminOrBearer,

  /** As `seatToken`, or as `tournamentToken` for what only an arbiter may do. */
  seatOrArbiterToken: adminOrBearer,

  /** A token game needs the first, and an open game the second. */
  async seatTokenOrApiKey(
    req: Request,
    secrets: Secrets,
    identities: Identities,
  ): Promise<RematchCaller> {
    const bearer = await CREDENTIALS.seatToken(req, secrets, identities);
    return { ...bearer, refusalToStart: apiKeyRefusal(req, secrets, bearer.account) };
  },
};

export type Credential = keyof typeof CREDENTIALS;
export type CallerOf<Name extends Credential> = Awaited<ReturnType<(typeof CREDENTIALS)[Name]>>;

const HOW_TO_SEND = {
  admin_token: 'the admin token, as Authorization: Bearer <token>',
  api_key: "the server's key, in the X-API-Key header",
};

const bearerToken = ({ headers }: Request): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

async function adminOrBearer(
  req: Request,
  secrets: Secrets,
  identities: Identities,
): Promise<Bearer> {
  const token = bearerToken(req);
  if (isSame(token, secrets.adminToken)) return { token, isAdmin: true };
  return CREDENTIALS.seatToken(req, secrets, identities);
}

/** The username, if the bearer is an account's token. Any other bearer may be meant for a gateway, and is ignored. */
async function accountOf(req: Request, identities: Identities): Promise<string | undefined> {
  const token = bearerToken(req);
  if (token === undefined || !identities.recognises(token) || looksLikeSeatToken(token))
    return undefined;
  return (await identities.authenticate(token)).username;
}

function adminRefusal(req: Request, { adminToken }: Secrets): Refusal | null {
  if (adminToken !== undefined) return refusalOf(bearerToken(req), adminToken, 'admin_token');
  const detail = 'This needs the admin token, and the server has none. Set ADMIN_TOKEN.';
  return new Refusal('not_permitted', detail, { kind: 'no_admin_token' });
}

const isSame = (given: string | undefined, secret: string | undefined): boolean =>
  given !== undefined && secret !== undefined && matchesDigest(given, digest(secret));

/** The caller's `account`, if one is given, stands in for the key. */
const apiKeyRefusal = (req: Request, { apiKey }: Secrets, account?: string): Refusal | null =>
  apiKey === undefined || account !== undefined
    ? null
    : refusalOf(req.get('X-API-Key'), apiKey, 'api_key');

function refusalOf(
  given: string | undefined,
  secret: string,
  kind: keyof typeof HOW_TO_SEND,
): Refusal | null {
  const need = `This needs ${HOW_TO_SEND[kind]}.`;
  if (given === undefined) return new Refusal('token_required', need, { kind });
  return isSame(given, secret)
    ? null
    : new Refusal('invalid_token', `That secret is wrong. ${need}`, { kind });
}
