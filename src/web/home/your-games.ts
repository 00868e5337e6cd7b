/** The visitor's games: all the unfinished ones, live, and then the last few others. */
import { listOwnGames } from '../api/accounts';
import { FINISHED_GAMES_KEPT, finishedGameIds } from '../api/memory';
import { readGame } from '../api/reading';
import { session } from '../api/session';
import type { Game, GameSummary } from '../api/types';
import { fill, html, setText } from '../dom';
import { gameRow, isWorthListing } from '../game-row';
import { isOwnTurn, ownGames } from '../live/own-games';
import { t } from '../text/language';

export function yourGames(signal: AbortSignal): HTMLElement {
  const list = html('ul', { class: 'games' });
  const offline = html('p', { class: 'offline', role: 'status' });
  const section = html(
    'section',
    { class: 'card', id: 'your-games', hidden: true },
    html('h2', {}, t.home.yourGames),
    offline,
    list,
  );
  /** Null while a game is being read, or if it cannot be. */
  const finished = new Map<string, Game | null>();
  let finishedByAccount: GameSummary[] = [];
  let shownRows: string | undefined;

  function finishedGame(id: string): Game | [] {
    if (!finished.has(id)) {
      finished.set(id, null);
      readGame(id, signal).then(
        (game) => {
          finished.set(id, game);
          draw();
        },
        () => {},
      );
    }
    return finished.get(id) ?? [];
  }

  function addFinishedByAccount(games: readonly GameSummary[]): void {
    finishedByAccount = [...finishedByAccount, ...games];
    draw();
  }

  function lastFinished(): GameSummary[] {
    const games = [...finishedGameIds().flatMap(finishedGame), ...finishedByAccount];
    return [...new Map(games.map((game) => [game.id, game])).values()]
      .filter(isWorthListing)
      .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
      .slice(0, FINISHED_GAMES_KEPT);
  }

  function draw(): void {
    const games = [...ownGames.unfinished(), ...lastFinished()];
    const rows = games.map((game) => gameRow(game, { isOwnTurn: isOwnTurn(game) }));
    section.hidden = rows.length === 0;
    setText(offline, ownGames.isOffline ? t.play.reconnecting : '');
    // Replacing a row between the press and the release of a click would lose the click.
    const markup = rows.map((row) => row.outerHTML).join();
    if (markup !== shownRows) fill(list, ...rows);
    shownRows = markup;
  }

  ownGames.listen(
    (game) => (session && game?.result ? addFinishedByAccount([game]) : draw()),
    signal,
  );
  if (session)
    listOwnGames({ status: 'finished' }, signal).then(
      ({ games }) => addFinishedByAccount(games),
      () => {},
    );
  draw();
  return section;
}
