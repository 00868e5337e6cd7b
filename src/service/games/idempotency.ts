import { Refusal } from '../../errors/refusal';
import type { KeyRecord } from '../../store/games/rows';
import { digest } from '../secrets';

/** A request with an Idempotency-Key, which may be a repeat. */
export interface KeyedRequest {
  readonly key: string;
  /** The key with its quotes, if it came in any. The first release stored keys in that spelling. */
  readonly sentKey?: string;
  /** The JSON as it was sent. The parsed form has defaults added, which may differ between releases. */
  readonly body: unknown;
}

/**
 * The request once for each spelling of its key, since an earlier try may be stored with or without
 * the quotes.
 */
export function spellingsOf(keyed: KeyedRequest | undefined): KeyedRequest[] {
  if (!keyed) return [];
  const { key, sentKey = key } = keyed;
  return sentKey === key ? [keyed] : [keyed, { ...keyed, key: sentKey }];
}

/** `scope` keeps one caller's keys apart from another's. */
export function makeKeyRecord(scope: string, keyed: KeyedRequest): KeyRecord {
  return {
    keyHash: digest(`${scope} ${keyed.key}`),
    requestHash: digest(JSON.stringify(keyed.body, sortFields)),
  };
}

function sortFields(_name: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Refuses an idempotency key that was first used for a different request. */
export function checkSameRequest(keyRecord: KeyRecord, storedRequestHash: string | null): void {
  if (keyRecord.requestHash !== storedRequestHash) {
    throw new Refusal(
      'idempotency_key_reused',
      'This Idempotency-Key was used for a different request. Make a new key for each request.',
    );
  }
}

/** The earlier try of this request, if there was one. */
export function findEarlierTry(
  scope: string,
  keyed: KeyedRequest | undefined,
  stored: readonly KeyRecord[],
): KeyedRequest | undefined {
  return spellingsOf(keyed).find((spelling) => {
    const keyRecord = makeKeyRecord(scope, spelling);
    const earlier = stored.find(({ keyHash }) => keyHash === keyRecord.keyHash);
    if (earlier) checkSameRequest(keyRecord, earlier.requestHash);
    return earlier;
  });
}
