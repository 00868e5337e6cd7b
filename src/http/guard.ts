/** The operator's secrets. Seat tokens are the service's business. */
import type { Request } from 'express';
import { Refusal } from '../game/refusal';
import { digest, matchesDigest } from '../service/secrets';

export interface Secrets {
  readonly apiKey?: string;
  readonly adminToken?: string;
}

export const bearerToken = ({ headers }: Request): string | undefined =>
  /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];

export class Guard {
  constructor(private readonly secrets: Secrets) {}

  isAdmin(req: Request): boolean {
    return isSame(bearerToken(req), this.secrets.adminToken);
  }

  requireAdmin(req: Request): void {
    if (this.secrets.adminToken === undefined) {
      throw new Refusal(
        'not_permitted',
        'This needs the admin token, and the server has none. Set ADMIN_TOKEN.',
        { kind: 'no_admin_token' },
      );
    }
    requireSecret(bearerToken(req), this.secrets.adminToken, 'admin_token');
  }

  requireAdminIfAny(req: Request): void {
    if (this.secrets.adminToken !== undefined) this.requireAdmin(req);
  }

  requireApiKey(req: Request): void {
    const { apiKey } = this.secrets;
    if (apiKey !== undefined) requireSecret(req.get('X-API-Key'), apiKey, 'api_key');
  }
}

const isSame = (given: string | undefined, secret: string | undefined): boolean =>
  given !== undefined && secret !== undefined && matchesDigest(given, digest(secret));

const HOW_TO_SEND = {
  admin_token: 'the admin token, as Authorization: Bearer <token>',
  api_key: "the server's key, in the X-API-Key header",
};

function requireSecret(
  given: string | undefined,
  secret: string,
  kind: keyof typeof HOW_TO_SEND,
): void {
  const need = `This needs ${HOW_TO_SEND[kind]}.`;
  if (given === undefined) throw new Refusal('token_required', need, { kind });
  if (!isSame(given, secret))
    throw new Refusal('invalid_token', `That secret is wrong. ${need}`, { kind });
}
