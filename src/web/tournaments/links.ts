/** Links to a tournament. */
import type { GameSummary } from '../api/types';
import { html } from '../dom';
import { places, type TournamentPlace } from '../places';
import { t } from '../text/language';

/** A token stays after the `#`, which a browser sends to no server. `?api=` is carried along. */
export const addressOf = (id: string, place?: TournamentPlace): string =>
  new URL(places.tournament(id, place), location.href).href;

export const isOnlyOnThisComputer = (): boolean =>
  ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export const backToTournament = (id: string, look = 'button primary'): HTMLElement =>
  html('a', { class: look, href: places.tournament(id) }, t.tournaments.game.back);

export const tournamentLink = ({ info }: GameSummary, id: string): HTMLElement =>
  html(
    'a',
    { href: places.tournament(id) },
    html('bdi', {}, info.event),
    info.round && ` · ${t.tournaments.round(Number(info.round))}`,
  );
