/** The answers to a challenge, or to the offer of a rematch. */
import { acceptOffer } from '../api/opponents';
import { readGame } from '../api/reading';
import { isRefusal } from '../api/request';
import type { Game, GameSummary, Seat } from '../api/types';
import { submit } from '../api/writing';
import { button, html } from '../dom';
import { notify, report } from '../notices';
import { goTo, places } from '../places';
import { t } from '../text/language';

/** `onEnded` gets the offer once it is declined, or found to be over. */
export function offerButtons(
  offer: GameSummary,
  seat: Seat,
  onEnded: (game: Game) => void,
  signal: AbortSignal,
): HTMLElement {
  const accept = (): Promise<void> =>
    acceptOffer(offer, seat, signal).then(() => goTo(places.game(offer.id)), explainIfOver);
  const decline = (): Promise<void> =>
    submit(offer, seat, { type: 'abort' }, signal).then(onEnded, explainIfOver);
  async function explainIfOver(error: unknown): Promise<void> {
    if (!isRefusal(error, 'game_over')) throw error;
    notify(t.offers.closed);
    onEnded(await readGame(offer.id, signal));
  }
  return html(
    'div',
    { class: 'buttons' },
    button(t.play.accept, () => accept().catch(report), { class: 'primary' }),
    button(t.play.decline, () => decline().catch(report)),
  );
}
