/** The listed games that wait for an opponent. */
import { listGames } from '../api/reading';
import type { GameSummary } from '../api/types';
import { button, fill, html } from '../dom';
import { gameRow } from '../game-row';
import { t } from '../text/language';
import { repeat } from '../timers';

const POLL_MS = 4000;
const PAGE_SIZE = 20;
const LARGEST_PAGE = 100;

export function lobby(signal: AbortSignal): HTMLElement {
  const list = html('ul', { class: 'games' });
  const more = button(t.archive.more, () => {
    wanted += PAGE_SIZE;
    return refresh();
  });
  more.hidden = true;
  let wanted = PAGE_SIZE;
  let shownIds: string | undefined;
  let reading = new AbortController();

  async function refresh(): Promise<void> {
    reading.abort();
    reading = new AbortController();
    // After a failure the old list stands until the next try.
    const found = await readWaiting(wanted, AbortSignal.any([signal, reading.signal])).catch(
      () => null,
    );
    if (!found) return;
    more.hidden = !found.hasMore;
    const ids = found.games.map(({ id }) => id).join();
    if (ids === shownIds) return;
    shownIds = ids;
    fill(
      list,
      ...found.games.map((game) => gameRow(game)),
      !ids && html('li', { class: 'quiet' }, t.home.emptyLobby),
    );
  }

  let isPolling = false;
  const poll = (): void => {
    if (isPolling) return;
    isPolling = true;
    void refresh().finally(() => (isPolling = false));
  };
  poll();
  repeat(POLL_MS, signal, () => document.hidden || poll());
  return html('section', { class: 'card', id: 'lobby' }, html('h2', {}, t.home.lobby), list, more);
}

async function readWaiting(
  count: number,
  signal: AbortSignal,
): Promise<{ games: GameSummary[]; hasMore: boolean }> {
  const games: GameSummary[] = [];
  let cursor: string | undefined;
  do {
    const limit = Math.min(LARGEST_PAGE, count - games.length);
    const page = await listGames({ status: 'waiting', limit, cursor }, signal);
    games.push(...page.games);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && games.length < count);
  return { games, hasMore: cursor !== undefined };
}
