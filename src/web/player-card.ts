/** A player's colour and name, with room for a clock or a score beside them. */
import type { Game, Seat } from './api/types';
import { type Child, html } from './dom';
import { places } from './places';
import { nameOf } from './text/describe';

export function playerCard(game: Game, seat: Seat, note: string, beside?: Child): HTMLElement {
  const { color, account } = game.players[seat];
  const name = html('bdi', {}, nameOf(game, seat));
  const isLit = (game.turn ?? game.result)?.player === seat;
  return html(
    'div',
    { class: `player with-stone ${color}${isLit ? ' lit' : ''}` },
    html(
      'div',
      { class: 'who' },
      account ? html('a', { href: places.profile(account) }, name) : name,
      html('small', {}, note),
    ),
    beside,
  );
}
