/** Keeps one stream open through dropped connections and restarts. */
import type { Problem } from '../api/types';
import { Backoff } from './backoff';
import { firstAnswer } from './first-answer';
import { readStream } from './stream';

interface Reader<Event> {
  readonly headers?: Record<string, string>;
  readonly mustGiveWay: () => boolean;
  /** The refusal after which it is no use to try again. */
  readonly finalCode: Problem['code'];
  readonly onEvent: (event: Event) => void;
  readonly onDisconnected: () => void;
}

/** Gives true after the final refusal, and false once `signal` is aborted. */
export async function keepReading<Event>(
  url: string,
  { headers, mustGiveWay, finalCode, onEvent, onDisconnected }: Reader<Event>,
  signal: AbortSignal,
): Promise<boolean> {
  const backoff = new Backoff();
  const open = (signal: AbortSignal): Promise<Response> =>
    firstAnswer(url, { headers, mustGiveWay, onOverdue: onDisconnected }, signal);
  const hear = (event: Event): void => {
    backoff.reset();
    onEvent(event);
  };
  while (!signal.aborted) {
    const { problem, retryAfterMs } = await readStream(open, hear, signal);
    if (signal.aborted) break;
    if (problem?.code === finalCode) return true;
    onDisconnected();
    await backoff.wait(retryAfterMs);
  }
  return false;
}
