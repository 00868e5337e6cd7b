import { Refusal } from '../game/refusal';
import type { Receipt } from '../store/rows';
import { digest } from './secrets';

/** `scope` keeps one caller's keys apart from another's. */
export function makeReceipt(
  scope: string,
  key: string | undefined,
  request: unknown,
): Receipt | null {
  return key === undefined
    ? null
    : { keyHash: digest(`${scope} ${key}`), requestHash: digest(JSON.stringify(request)) };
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
