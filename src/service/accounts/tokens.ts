import { randomBytes } from 'node:crypto';
import type { NewToken } from '../../store/accounts/token-store';
import { digest } from '../secrets';

export const TOKEN_PREFIX = 'gmk_';

export interface TokenRequest {
  readonly label?: string | null;
  /** Without it, the token lasts until it is revoked. */
  readonly expiresInMs?: number | null;
}

/** The token itself is shown once, and only `stored` is kept. */
export function makeToken(
  { label = null, expiresInMs }: TokenRequest,
  now: number,
): { token: string; stored: NewToken } {
  const token = TOKEN_PREFIX + randomBytes(32).toString('base64url');
  const id = randomBytes(8).toString('hex');
  const expiresAt = expiresInMs ? now + expiresInMs : null;
  return { token, stored: { hash: digest(token), id, label, createdAt: now, expiresAt } };
}
