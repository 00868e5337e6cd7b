/** One connection to a stream of events. It uses `fetch`, because `EventSource` sends no token and never says why it failed. */
import { createParser } from 'eventsource-parser';
import type { Problem } from '../api/types';

interface StreamEnd {
  /** False if the stream broke or fell silent. */
  readonly byServer: boolean;
  /** How long a busy server asked to be left alone. */
  readonly retryAfterMs?: number;
  /** Why the server would not open it. */
  readonly problem?: Problem;
}

/** The server pings every three seconds. A network can drop everything without closing the connection. */
const SILENCE_MS = 8000;

/** Passes on what the server says, until the stream ends. Silence counts from the response. */
export async function readStream<Event>(
  open: (signal: AbortSignal) => Promise<Response>,
  onEvent: (event: Event) => void,
  signal: AbortSignal,
): Promise<StreamEnd> {
  const silence = new AbortController();
  let timer: number | undefined;
  const expectMore = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  const parser = createParser({
    onEvent: ({ event = 'message', data }) =>
      onEvent({ ...JSON.parse(data), type: event } as Event),
  });
  try {
    const response = await open(AbortSignal.any([signal, silence.signal]));
    expectMore();
    const retryAfterSeconds = Number(response.headers.get('Retry-After'));
    if (retryAfterSeconds > 0) return { byServer: true, retryAfterMs: 1000 * retryAfterSeconds };
    if (!response.ok || !response.body)
      return { byServer: true, problem: (await response.json()) as Problem };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      parser.feed(chunk.value);
    }
    return { byServer: true };
  } catch {
    return { byServer: false };
  } finally {
    clearTimeout(timer);
  }
}
