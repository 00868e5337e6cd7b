/** The title of the round on the screen, and the menu of the others. */
import { html } from '../dom';
import { type Option, select } from '../fields';
import { type Part, part } from '../parts';
import { t } from '../text/language';
import type { LiveTournament } from './live-tournament';

export function roundBar(live: LiveTournament): (Part | false)[] {
  const latest = live.tournament.round;
  if (latest === 0)
    return [part('none', () => html('p', { class: 'quiet' }, t.tournaments.noRound))];
  const shown = live.chosenRound ?? latest;
  function menu(): HTMLElement {
    const rounds = Array.from({ length: latest }, (_, index): Option<string> => {
      return [`${index + 1}`, t.tournaments.round(index + 1)];
    });
    const control = select('round', rounds, `${shown}`, (round) => live.chooseRound(Number(round)));
    control.ariaLabel = t.tournaments.roundMenu;
    return control;
  }
  return [
    part(shown, () => html('h2', {}, t.tournaments.round(shown))),
    latest > 1 && part([shown, latest], menu),
  ];
}
