/** What a finished game did to its players' ratings. */
import { readGameRatings } from '../api/ratings';
import { type Game, SEATS } from '../api/types';
import { fill, html } from '../dom';
import { report } from '../notices';
import { nameOf } from '../text/describe';
import { t } from '../text/language';

/** Null for a game that does not count. The list fills in when the server has counted the game. */
export function ratingChanges(game: Game, signal: AbortSignal): HTMLElement | null {
  if (!game.rated || !game.result || game.result.reason === 'aborted') return null;
  const list = html('ul', { class: 'rating-changes', 'aria-label': t.ratings.title });
  readGameRatings(game.id, signal).then((changes) => {
    const rows = SEATS.map((seat) => {
      if (!changes[seat]) return null;
      const { before, after } = changes[seat];
      const [trend, sign] = after < before ? ['loss', '−'] : ['gain', '+'];
      return html(
        'li',
        {},
        html('bdi', {}, nameOf(game, seat)),
        html('span', {}, `${before} → ${after}`),
        html('strong', { class: trend }, `${sign}${Math.abs(after - before)}`),
      );
    });
    // A tournament's forfeits and its arbiter's results are not counted.
    fill(list, ...(rows.some(Boolean) ? rows : [html('li', {}, t.tournaments.game.notCounted)]));
  }, report);
  return list;
}
