/** A game with an empty seat: what its host can do, and the way in for anyone else. */
import { offeredSeat } from '../api/seats';
import { session } from '../api/session';
import { type Game, isSeeking, reservedSeat, type Seat } from '../api/types';
import { copyText, textToCopy } from '../copy';
import { button, type Child, html } from '../dom';
import { field, form, input } from '../fields';
import { loadChoices, saveChoices } from '../home/choices';
import { places } from '../places';
import { t } from '../text/language';
import type { LiveGame } from './live-game';
import { offerButtons } from './offer';

export function invitation(live: LiveGame): Child {
  const { game, seats, signal } = live;
  const offered = offeredSeat(game);
  if (offered) return offerButtons(game, offered, (ended) => live.update(ended), signal);
  const [host] = seats;
  if (!host) return wayIn(live);
  const cancel = reservedSeat(game) ? t.offers.withdraw : isSeeking(game) && t.offers.stopSeeking;
  if (!cancel) return linkToShare(live, host);
  return html(
    'div',
    { class: 'buttons' },
    button(cancel, () => live.send(host, 'abort')),
  );
}

/** For a visitor who neither holds a seat nor is offered one. */
function wayIn(live: LiveGame): Child {
  if (!session && needsAccount(live.game)) return signInButton(t.offers.signInToJoin);
  return reservedSeat(live.game) ? null : joinForm(live);
}

function needsAccount(game: Game): boolean {
  const reserved = reservedSeat(game);
  if (reserved) return game.players[reserved].account !== null;
  return game.rated || game.ratingRange !== null;
}

/** It leads back to this game. */
export const signInButton = (label: string): HTMLElement =>
  html(
    'div',
    { class: 'buttons' },
    html('a', { class: 'button primary', href: places.signIn(location.hash) }, label),
  );

function linkToShare(live: LiveGame, host: Seat): HTMLElement {
  // The address holds the game's id and the API's, and never a token.
  const link = location.href;
  return html(
    'div',
    { class: 'stack' },
    textToCopy('link', t.play.link, link),
    html(
      'div',
      { class: 'buttons' },
      button(t.play.copy, () => copyText(link, t.play.copied), { class: 'primary' }),
      button(t.play.abort, () => live.send(host, 'abort')),
    ),
  );
}

function joinForm(live: LiveGame): HTMLElement {
  const name = input({ id: 'name', value: loadChoices().name }, (name) =>
    saveChoices({ ...loadChoices(), name }),
  );
  return form(
    () => live.join(name.value.trim() || null),
    !session && field(t.home.name, name),
    html(
      'button',
      { class: 'primary large', disabled: live.isJoining },
      live.isJoining ? t.play.joining : t.play.join,
    ),
  );
}
