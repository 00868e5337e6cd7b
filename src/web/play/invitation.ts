/** A game with an empty seat: the link for its host, and the way in for a guest. */
import { button, html } from '../dom';
import { field, form, input } from '../fields';
import { loadChoices, saveChoices } from '../home/choices';
import { notify } from '../notices';
import { t } from '../text/language';
import type { LiveGame } from './live-game';

export function invitation(live: LiveGame): HTMLElement {
  const [host] = live.seats;
  if (!host) return joinForm(live);

  // The address holds the game's id and the API's, and never a token.
  const link = input({
    id: 'link',
    readonly: true,
    value: location.href,
    'aria-label': t.play.link,
  });
  link.addEventListener('focus', () => link.select());
  async function copy(): Promise<void> {
    link.select();
    // The clipboard API is missing on plain HTTP, where the old command still works.
    if (isSecureContext) await navigator.clipboard.writeText(link.value);
    else if (!document.execCommand('copy')) return;
    notify(t.play.copied);
  }
  return html(
    'div',
    { class: 'stack' },
    link,
    html(
      'div',
      { class: 'buttons' },
      button(t.play.copy, copy, { class: 'primary' }),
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
    field(t.home.name, name),
    html(
      'button',
      { class: 'primary large', disabled: live.isJoining },
      live.isJoining ? t.play.joining : t.play.join,
    ),
  );
}
