/** The answers to a challenge, or to the offer of a rematch. */
import { takeRematch } from '../api/opponents';
import type { Game, GameSummary, Seat } from '../api/types';
import { joinGame, submit } from '../api/writing';
import { button, html } from '../dom';
import { report } from '../notices';
import { goTo, places } from '../places';
import { t } from '../text/language';

export function offerButtons(
  offer: GameSummary,
  seat: Seat,
  onDeclined: (game: Game) => void,
  signal: AbortSignal,
): HTMLElement {
  async function accept(): Promise<void> {
    const { id, rematchOf } = offer;
    const game = await (rematchOf ? takeRematch(rematchOf, signal) : joinGame(id, null, signal));
    goTo(places.game(game.id));
  }
  const decline = (): Promise<void> =>
    submit(offer, seat, { type: 'abort' }, signal).then(onDeclined);
  return html(
    'div',
    { class: 'buttons' },
    button(t.play.accept, () => accept().catch(report), { class: 'primary' }),
    button(t.play.decline, () => decline().catch(report)),
  );
}
