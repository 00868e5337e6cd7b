/** What a route can demand of its caller. The router enforces a route's `credential` before its handler runs. */
import type { Request } from 'express';
import { Refusal } from '../errors/refusal';
import { digest, matchesDigest } from '../service/secrets';

/** The operator's secrets. */
export interface Secrets {
  readonly apiKey?: string;
  readonly adminToken?: string;
}

/** Each throws a refusal, or gives what the handler may know about the caller. */
export const CREDENTIALS = {
  none: (): void => {},

  /** Needed if the server has an `API_KEY`. */
  apiKey(req: Request, secrets: Secrets): void {
    const refusal = apiKeyRefusal(req, secrets);
    if (refusal) throw refusal;
  },

  /**
   * The API key is needed only if the request turns out to start new work. The handler is given the
   * refusal to throw in that case.
   */
  apiKeyToStart: (req: Request, secrets: Secrets): { refusalToStart: Refusal | null } => ({
    refusalToStart: apiKeyRefusal(req, secrets),
  }),

  adminToken(req: Request, { adminToken }: Secrets): void {
    if (adminToken === undefined) {
      const detail = 'This needs the admin token, and the server has none. Set ADMIN_TOKEN.';
      throw new Refusal('not_permitted', detail, { kind: 'no_admin_token' });
    }
    const refusal = refusalOf(bearerToken(req), adminToken, 'admin_token');
    if (refusal) throw refusal;
  },

  /** Needed if the server has an `ADMIN_TOKEN`. */
  adminTokenIfSet(req: Request, secrets: Secrets): void {
    if (secrets.adminToken !== undefined) CREDENTIALS.adminToken(req, secrets);
  },

  /** Anyone may call, and the admin is shown more. */
  adminTokenOptional: (req: Request, { adminToken }: Secrets): { isAdmin: boolean } => ({
    isAdmin: isSame(bearerToken(req), adminToken),
  }),

  /** Only the game knows whether it needs a token, so the service checks it when it has loaded the game. */
  seatToken: (req: Request): { token: string | undefined } => ({ token: bearerToken(req) }),
};

export type Credential = keyof typeof CREDENTIALS;
export type CallerOf<Name extends Credential> = ReturnType<(typeof CREDENTIALS)[Name]>;

const HOW_TO_SEND = {
  admin_token: 'the admin token, as Authorization: Bearer <token>',
  api_key: "the server's key, in the X-API-Key header",
};

const bearerToken = ({ headers }: Request): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

const isSame = (given: string | undefined, secret: string | undefined): boolean =>
  given !== undefined && secret !== undefined && matchesDigest(given, digest(secret));

const apiKeyRefusal = (req: Request, { apiKey }: Secrets): Refusal | null =>
  apiKey === undefined ? null : refusalOf(req.get('X-API-Key'), apiKey, 'api_key');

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
