import { Refusal } from '../game/refusal';
import type { Prisma, PrismaClient } from './generated/sqlite/client';

export type Transaction = Prisma.TransactionClient;

/** An open, migrated database. */
export interface Connection {
  readonly reader: PrismaClient;
  /** For the write queue alone: a write outside it could be rolled back after it was acknowledged. */
  readonly writer: PrismaClient;
  /** SQL for a table with one `value` for each item of the JSON array in the only parameter. */
  readonly jsonRows: string;
  recover(): Promise<void>;
  close(): Promise<void>;
}

export function unavailable(cause: unknown): Refusal {
  const detail =
    'The database is not available. Try again shortly; an Idempotency-Key makes that safe.';
  return Object.assign(new Refusal('unavailable', detail), { cause });
}

export function failAsUnavailable(cause: unknown): never {
  throw unavailable(cause);
}
