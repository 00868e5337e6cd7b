import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Seat } from '../game/seat';

const GAME_ID = /^[\w-]{16}$/;

/** 96 random bits. It never starts with a dash, which a command line would read as a flag. */
export function newGameId(): string {
  const id = randomBytes(12).toString('base64url');
  return id.startsWith('-') ? newGameId() : id;
}

export const isGameId = (text: string): boolean => GAME_ID.test(text);

/** SHA-256, cut to 132 bits. Tokens are random, so a slow hash would add nothing. */
export const digest = (text: string): string =>
  createHash('sha256').update(text).digest('base64url').slice(0, 22);

export const matchesDigest = (secret: string, stored: string): boolean =>
  timingSafeEqual(Buffer.from(digest(secret)), Buffer.from(stored));

/**
 * A seat's token. With an idempotency key it is derived from the key, salted by the game's random
 * id, so a repeated request gets it again although only hashes of both are stored.
 */
export function seatToken(gameId: string, seat: Seat, idempotencyKey: string | undefined): string {
  return createHmac('sha256', idempotencyKey ?? randomBytes(32))
    .update(`${gameId} ${seat}`)
    .digest('base64url');
}
