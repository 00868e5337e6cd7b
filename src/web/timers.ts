/** Timers that end with a signal, so that a screen leaves nothing running behind it. */

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(signal.reason as Error) : resolve()), ms);
  });
}

export function repeat(ms: number, signal: AbortSignal, task: () => void): void {
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : task()), ms);
}

/** For work that goes on after the visitor has left the screen. */
export const NEVER_ABORTED = new AbortController().signal;
