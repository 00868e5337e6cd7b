/**
 * Asks until the server answers, on a network that may be dead or only slow. A request that was sent
 * into a dead network never fails by itself, and after an outage the browser first reuses its idle
 * connections, which are dead too. So new tries start often, while the last few stay open.
 */

const NEXT_TRY_MS = 2000;
/** Over HTTP/1.1 this leaves two of the browser's six connections, for moves and for the account's stream. */
const MAX_OPEN_TRIES = 4;
const TRIES_BEFORE_OVERDUE = 2;

/** Gives the first response to any try, or the first error. `signal` also ends that response's body. */
export function firstAnswer(
  url: string,
  onOverdue: () => void,
  signal: AbortSignal,
): Promise<Response> {
  const tries: AbortController[] = [];
  return new Promise((resolve, reject) => {
    const timer = setInterval(startTry, NEXT_TRY_MS);
    startTry();

    function startTry(): void {
      if (tries.length === TRIES_BEFORE_OVERDUE) onOverdue();
      tries.at(-MAX_OPEN_TRIES)?.abort();
      const own = new AbortController();
      tries.push(own);
      const answer = fetch(url, {
        cache: 'no-store',
        signal: AbortSignal.any([signal, own.signal]),
      });
      const settle = (): void => {
        if (own.signal.aborted) return;
        clearInterval(timer);
        for (const other of tries) if (other !== own) other.abort();
        answer.then(resolve, reject);
      };
      answer.then(settle, settle);
    }
  });
}
