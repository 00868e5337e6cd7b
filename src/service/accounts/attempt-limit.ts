import { LRUCache } from 'lru-cache';
import type { KindOf } from '../../errors/kinds';
import { Refusal } from '../../errors/refusal';
import type { Time } from '../time';

/** Each attempt costs a slow hash, so even a flood adds fewer keys than this within a window. */
const MAX_KEYS = 200_000;

export interface AttemptRule {
  readonly kind: KindOf<'rate_limited'>;
  /** What is counted, in the plural. */
  readonly what: string;
  readonly limit: number;
  readonly windowMs: number;
}

/** Allows so many attempts for each key in any stretch of time as long as the window. Each server counts for itself. */
export class AttemptLimit {
  private readonly times = new LRUCache<string, number[]>({
    maxSize: MAX_KEYS,
    sizeCalculation: () => 1,
  });

  constructor(
    private readonly rule: AttemptRule,
    private readonly time: Time,
  ) {}

  check(key: string): void {
    const { kind, what, limit, windowMs } = this.rule;
    const recent = this.recent(key);
    if (recent.length < limit) return;
    const retryAfter = Math.ceil((recent[0] + windowMs - this.time.now()) / 1000);
    const detail = `This client has had ${limit} ${what} in ${windowMs / 60_000} minutes. Wait ${retryAfter} s.`;
    throw new Refusal('rate_limited', detail, { kind, limit, retryAfter });
  }

  count(key: string): void {
    this.times.set(key, [...this.recent(key), this.time.now()]);
  }

  private recent(key: string): number[] {
    const start = this.time.now() - this.rule.windowMs;
    return this.times.get(key)?.filter((at) => at > start) ?? [];
  }
}
