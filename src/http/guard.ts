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
      );
    }
    requireSecret(
      bearerToken(req),
      this.secrets.adminToken,
      'the admin token, as Authorization: Bearer <token>',
    );
  }

  requireAdminIfAny(req: Request): void {
    if (this.secrets.adminToken !== undefined) this.requireAdmin(req);
  }

  requireApiKey(req: Request): void {
    const { apiKey } = this.secrets;
    if (apiKey !== undefined)
      requireSecret(req.get('X-API-Key'), apiKey, "the server's key, in the X-API-Key header");
  }
}

const isSame = (given: string | undefined, secret: string | undefined): boolean =>
  given !== undefined && secret !== undefined && matchesDigest(given, digest(secret));

function requireSecret(given: string | undefined, secret: string, what: string): void {
  if (given === undefined) throw new Refusal('token_required', `This needs ${what}.`);
  if (!isSame(given, secret))
    throw new Refusal('invalid_token', `That secret is wrong. This needs ${what}.`);
}
