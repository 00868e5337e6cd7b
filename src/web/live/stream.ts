/** One connection to `GET /games/events`. It uses `fetch`, because `EventSource` never says why it failed. */
import { createParser } from 'eventsource-parser';
import type { GamesStreamMessage, Problem } from '../api/types';

export type StreamNews =
  | ({ readonly type: 'game' } & GamesStreamMessage)
  | { readonly type: 'deleted'; readonly id: string }
  | { readonly type: 'ping'; readonly serverTime: number };

/** The server pings every three seconds. A network can drop everything without closing the connection. */
const SILENCE_MS = 8000;

/** Passes on what the server says. Gives true if the server ended the stream, and false if it broke or fell silent. */
export async function readStream(
  api: string,
  ids: readonly string[],
  onNews: (news: StreamNews) => void,
  answerWithinMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const silence = new AbortController();
  let timer: number | undefined;
  const expectMore = (withinMs: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), withinMs);
  };
  const parser = createParser({
    onEvent: ({ event = 'game', data }) =>
      onNews({ ...JSON.parse(data), type: event } as StreamNews),
  });
  try {
    expectMore(answerWithinMs);
    const query = new URLSearchParams({ ids: ids.join(), ping: 'true' });
    const response = await fetch(`${api}/games/events?${query}`, {
      cache: 'no-store',
      signal: AbortSignal.any([signal, silence.signal]),
    });
    if (!response.ok || !response.body) {
      const { gameId } = (await response.json()) as Problem;
      if (gameId) onNews({ type: 'deleted', id: gameId });
      return true;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore(SILENCE_MS);
      parser.feed(chunk.value);
    }
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}
