/** One connection to `GET /games/events`. It uses `fetch`, because `EventSource` never says why it failed. */
import { createParser } from 'eventsource-parser';
import type { GamesStreamMessage, Problem } from '../api/types';
import { firstAnswer } from './first-answer';

export type HubEvent =
  | ({ readonly type: 'game' } & GamesStreamMessage)
  | { readonly type: 'deleted'; readonly id: string }
  | { readonly type: 'ping'; readonly serverTime: number }
  | { readonly type: 'disconnected' };

interface StreamEnd {
  /** False if the stream broke or fell silent. */
  readonly byServer: boolean;
  /** How long a busy server asked to be left alone. */
  readonly retryAfterMs?: number;
}

/** The server pings every three seconds. A network can drop everything without closing the connection. */
const SILENCE_MS = 8000;

/** Passes on what the server says, until the stream ends. */
export async function readStream(
  api: string,
  ids: readonly string[],
  onEvent: (event: HubEvent) => void,
  signal: AbortSignal,
): Promise<StreamEnd> {
  const silence = new AbortController();
  let timer: number | undefined;
  const expectMore = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
  };
  const parser = createParser({
    onEvent: ({ event = 'game', data }) =>
      onEvent({ ...JSON.parse(data), type: event } as HubEvent),
  });
  try {
    const query = new URLSearchParams({ ids: ids.join(), ping: 'true' });
    const response = await firstAnswer(
      `${api}/games/events?${query}`,
      () => onEvent({ type: 'disconnected' }),
      AbortSignal.any([signal, silence.signal]),
    );
    expectMore();
    const retryAfterSeconds = Number(response.headers.get('Retry-After'));
    if (retryAfterSeconds > 0) return { byServer: true, retryAfterMs: 1000 * retryAfterSeconds };
    if (!response.ok || !response.body) {
      const { gameId } = (await response.json()) as Problem;
      if (gameId) onEvent({ type: 'deleted', id: gameId });
      return { byServer: true };
    }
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
