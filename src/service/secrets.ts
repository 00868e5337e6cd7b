import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';

const GAME_ID = /^[\w-]{16}$/;

/**
 * An id has 96 random bits. It never starts with a dash, which a command line would read as an
 * option.
 */
export function newGameId(): string {
  const id = randomBytes(12).toString('base64url');
  return id.startsWith('-') ? newGameId() : id;
}

/** An id of the same form that follows from a secret, so that a repeated request arrives at the same one. */
export const derivedId = (secret: string): string => digest(secret).replace(/^-/, '_').slice(0, 16);

export const isGameId = (text: string): boolean => GAME_ID.test(text);

/** An open game's id lets anyone play it, so the log keeps only enough to find it by. */
export const maskGameId = (id: string): string => `${id.slice(0, 6)}…`;

/** SHA-256, cut to 132 bits. Tokens are random, so a slow hash would add nothing. */
export const digest = (text: string): string =>
  createHash('sha256').update(text).digest('base64url').slice(0, 22);

export const matchesDigest = (secret: string, stored: string): boolean =>
  timingSafeEqual(Buffer.from(digest(secret)), Buffer.from(stored));

/** An account's token is longer, so this also tells the rare seat token that starts like one. */
export const looksLikeSeatToken = (token: string): boolean => /^[\w-]{43}$/.test(token);

export interface SeatToken {
  readonly token: string;
  /** What is stored: a salt, a dot, and the token's digest. */
  readonly hash: string;
}

/**
 * Makes a seat's token. If there is an idempotency key, the token is derived from it, so that a
 * repeated request gets the same token.
 */
export function issueToken(
  idempotencyKey: string | undefined,
  salt = randomBytes(12).toString('base64url'),
): SeatToken {
  const token = createHmac('sha256', idempotencyKey ?? randomBytes(32))
    .update(salt)
    .digest('base64url');
  return { token, hash: `${salt}.${digest(token)}` };
}

/** The token behind a stored hash, if it was derived from this key. */
export function recallToken(
  idempotencyKey: string | undefined,
  hash: string | null,
): string | null {
  const token = hash && issueToken(idempotencyKey, hash.split('.')[0]).token;
  return token && matchesToken(token, hash) ? token : null;
}

export const matchesToken = (token: string, hash: string | null): boolean =>
  hash !== null && matchesDigest(token, hash.split('.')[1]);
