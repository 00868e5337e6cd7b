import { Refusal } from '../game/refusal';
import type { Receipt } from '../store/rows';
import { digest } from './secrets';

/** A request that may be a repeat. */
export interface Retry {
  readonly key: string;
  /** The key with its quotes, if it came in any. The first release stored keys in that spelling. */
  readonly sentKey?: string;
  /** The JSON as it was sent. Its parsed form gains defaults from version to version. */
  readonly body: unknown;
}

/** The request under each key that an earlier try of it may be stored by. */
export function spellingsOf(retry: Retry | undefined): Retry[] {
  if (!retry) return [];
  const { key, sentKey = key } = retry;
  return sentKey === key ? [retry] : [retry, { ...retry, key: sentKey }];
}

/** `scope` keeps one caller's keys apart from another's. */
export function makeReceipt(scope: string, retry: Retry): Receipt {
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

/** The earlier try of this request, if there was one. */
export function findEarlierTry(
  scope: string,
  retry: Retry | undefined,
  stored: readonly Receipt[],
): Retry | undefined {
  return spellingsOf(retry).find((spelling) => {
    const receipt = makeReceipt(scope, spelling);
    const earlier = stored.find(({ keyHash }) => keyHash === receipt.keyHash);
    if (earlier) checkSameRequest(receipt, earlier.requestHash);
    return earlier;
  });
}
