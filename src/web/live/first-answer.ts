/**
 * Asks until the server answers, on a network that may be dead or only slow. A request that was sent
 * into a dead network never fails by itself, and after an outage the browser first reuses its idle
 * connections, which are dead too. So new tries start often, while the last few stay open.
 */

const NEXT_TRY_MS = 2000;
/** Over HTTP/1.1 this leaves two of the browser's six connections, for moves and for the other stream. */
const MAX_OPEN_TRIES = 4;
const OVERDUE_MS = 2 * NEXT_TRY_MS;

interface Options {
  readonly headers?: Record<string, string>;
  readonly onOverdue: () => void;
  /** While it is true, the connections are needed elsewhere, and only the latest try stays open. */
  readonly mustGiveWay?: () => boolean;
}

/** Gives the first response to any try, or the first error. `signal` also ends that response's body. */
export function firstAnswer(
  url: string,
  { headers, onOverdue, mustGiveWay }: Options,
  signal: AbortSignal,
): Promise<Response> {
  const tries: AbortController[] = [];
  return new Promise((resolve, reject) => {
    const overdue = setTimeout(onOverdue, OVERDUE_MS);
    const timer = setInterval(() => (mustGiveWay?.() ? keepLast(1) : startTry()), NEXT_TRY_MS);
    startTry();

    function keepLast(count: number): void {
      for (const old of tries.splice(0, tries.length - count)) old.abort();
    }

    function startTry(): void {
      keepLast(MAX_OPEN_TRIES - 1);
      const own = new AbortController();
      tries.push(own);
      const answer = fetch(url, {
        headers,
        cache: 'no-store',
        signal: AbortSignal.any([signal, own.signal]),
      });
      const settle = (): void => {
        if (own.signal.aborted) return;
        clearTimeout(overdue);
        clearInterval(timer);
        for (const other of tries) if (other !== own) other.abort();
        answer.then(resolve, reject);
      };
      answer.then(settle, settle);
    }
  });
}
