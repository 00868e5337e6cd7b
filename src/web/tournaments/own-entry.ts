/** The visitor's own place in a tournament: entering it, their board, and withdrawing. */
import { session } from '../api/session';
import { keepOf, keptOf } from '../api/tournament-memory';
import {
  enterOwnAccount,
  type Entrant,
  ownEntrant,
  removeEntrant,
  type Tournament,
} from '../api/tournaments';
import { html } from '../dom';
import { confirm } from '../notices';
import { type Part, part } from '../parts';
import { places } from '../places';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { stepButton } from './controls';
import { boardOf, forgetEntrant } from './escort';
import type { LiveTournament } from './live-tournament';

export const takesEntrants = ({ status, system }: Tournament): boolean =>
  status === 'open' || (status === 'playing' && system === 'swiss');

export function ownEntry(live: LiveTournament): (Part | false)[] {
  const { own, tournament } = live;
  if (!own)
    return [
      tournament.entry === 'open' && takesEntrants(tournament) && part('enter', () => wayIn(live)),
    ];
  const words = t.tournaments.own;
  const board = boardOf(live.state.round, own);
  const gameId = tournament.venue === 'online' && !board?.result && board?.gameId;
  const sentences = [words.youAre(isolate(live.nameOf(own.id))), describePlace(live, own)];
  return [
    part(sentences, () => html('p', {}, sentences.join(t.sentenceGap))),
    !!gameId &&
      part(gameId, () =>
        html('a', { class: 'button primary', href: places.game(gameId) }, words.toGame),
      ),
    !own.withdrawn &&
      tournament.status !== 'finished' &&
      part(own.id, () => stepButton(words.withdraw, () => withdraw(live, own))),
    !own.account && part('not me', () => stepButton(words.notMe, () => disown(live))),
  ];
}

function wayIn(live: LiveTournament): HTMLElement {
  const { id } = live.tournament;
  const words = t.tournaments.own;
  if (!session)
    return html('a', { class: 'button', href: places.signIn(places.tournament(id)) }, words.signIn);
  const enter = (): Promise<unknown> => live.change(() => enterOwnAccount(id, live.signal));
  return stepButton(words.enter, enter, { class: 'primary' });
}

function describePlace(live: LiveTournament, own: Entrant): string {
  const words = t.tournaments.own;
  const { round, tournament } = live.state;
  const board = boardOf(round, own);
  if (board && !board.result) {
    const isFirst = board.player1 === own.id;
    const opponent = isolate(live.nameOf(isFirst ? board.player2 : board.player1));
    return (isFirst ? words.playsFirst : words.playsSecond)(board.number, opponent);
  }
  if (own.withdrawn) return words.withdrawn;
  if (tournament.status === 'finished') return '';
  if (round && !board) return round.bye === own.id ? words.bye : words.sitsOut;
  return tournament.venue === 'online' && tournament.round !== tournament.rounds ? words.stay : '';
}

async function disown(live: LiveTournament): Promise<void> {
  const words = t.tournaments.own;
  if (!(await confirm(words.confirmNotMe, words.notMe, live.signal))) return;
  forgetEntrant(live.tournament.id);
  live.own = ownEntrant(live.tournament);
  live.onChange();
}

async function withdraw(live: LiveTournament, own: Entrant): Promise<void> {
  const { signal } = live;
  const { id } = live.tournament;
  const words = t.tournaments.own;
  if (!(await confirm(words.confirmWithdraw, words.withdraw, signal))) return;
  const token = own.account ? session?.token : keptOf(id).entrant?.token;
  await live.change(() => removeEntrant(id, own.id, token, signal));
  // Before round 1 the entrant is removed, and the token goes with it.
  if (!own.account && live.tournament.round === 0) keepOf(id, { entrant: undefined });
}
