import { Refusal } from '../game/refusal';
import type { Receipt } from '../store/rows';
import { digest } from './secrets';

/** A request that may be a repeat. */
export interface Retry {
  readonly key: string;
  /** The JSON as it was sent. Its parsed form gains defaults from version to version. */
  readonly body: unknown;
}

/** `scope` keeps one caller's keys apart from another's. */
export function makeReceipt(scope: string, retry: Retry | undefined): Receipt | null {
  if (!retry) return null;
  return {
    keyHash: digest(`${scope} ${retry.key}`),
    requestHash: digest(JSON.stringify(retry.body, sortFields)),
  };
}

function sortFields(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Refuses a key that comes back with another request than the one that it was stored with. */
export function checkSameRequest(receipt: Receipt, storedRequestHash: string | null): void {
  if (receipt.requestHash !== storedRequestHash) {
    throw new Refusal(
      'idempotency_key_reused',
      'This Idempotency-Key was used for a different request. Make a new key for each request.',
    );
  }
}

export function isRepeat(receipt: Receipt | null, stored: readonly Receipt[]): boolean {
  const earlier = receipt && stored.find(({ keyHash }) => keyHash === receipt.keyHash);
  if (earlier) checkSameRequest(receipt, earlier.requestHash);
  return Boolean(earlier);
}
