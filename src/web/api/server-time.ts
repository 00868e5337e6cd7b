/**
 * The server's time. The device's own may be wrong or be changed, so it is counted from
 * `performance.now()`, which only goes forward.
 */

/** What to add to `performance.now()`. Null until the server has been heard from. */
let offsetMs: number | null = null;

/**
 * Takes a time from the server. A message may have been held up for any length of time, so it proves
 * only that the server's clock has come at least that far. If it answers a request that was sent at
 * `sentAt`, by `performance.now()`, it also proves that the clock was no further then.
 */
export function noteServerTime(epochMs: number, sentAt = -Infinity): void {
  const atLeast = epochMs - performance.now();
  const atMost = epochMs - sentAt;
  offsetMs = Math.min(Math.max(offsetMs ?? atLeast, atLeast), atMost);
}

export const serverNow = (): number =>
  offsetMs === null ? Date.now() : performance.now() + offsetMs;
