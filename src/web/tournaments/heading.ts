/** The top of a tournament's screen: what it is, how far it has come, and what the visitor can do next. */
import { serverNow } from '../api/server-time';
import { html, setText } from '../dom';
import { showParts } from '../parts';
import { formatTime } from '../play/clocks';
import { isolate } from '../text/isolate';
import { t } from '../text/language';
import { repeat } from '../timers';
import { describeFormat, describeStage } from './describe';
import type { LiveTournament, Panel } from './live-tournament';
import { roundButtons } from './next-round';
import { ownEntry } from './own-entry';

const TICK_MS = 100;

export function heading(live: LiveTournament, onPairing: (round: number) => void): Panel {
  const [name, stage] = [html('bdi'), html('span', { class: 'tag' })];
  const format = html('small');
  const progress = html('p', { class: 'no-print', role: 'status' });
  const countdown = html('p', { class: 'deadline no-print', role: 'timer' });
  const entry = html('div', { class: 'own-entry no-print' });
  const buttons = html('div', { class: 'buttons no-print' });

  function tick(): void {
    const { nextRoundAt } = live.tournament;
    const leftMs = nextRoundAt ? Math.max(0, Date.parse(nextRoundAt) - serverNow()) : null;
    setText(countdown, leftMs === null ? '' : t.tournaments.nextRoundIn(formatTime(leftMs)));
  }
  repeat(TICK_MS, live.signal, tick);

  return {
    element: html(
      'section',
      { class: 'card stack heading' },
      html('div', {}, html('div', { class: 'tagged' }, html('h1', {}, name), stage), format),
      progress,
      countdown,
      entry,
      buttons,
    ),
    draw(): void {
      const { tournament, arbiter } = live;
      setText(name, tournament.name);
      setText(stage, describeStage(tournament));
      stage.classList.toggle('playing', tournament.status === 'playing');
      setText(format, describeFormat(tournament));
      setText(progress, describeProgress(live));
      tick();
      showParts(entry, ownEntry(live));
      showParts(buttons, arbiter ? roundButtons(live, arbiter, onPairing) : []);
    },
  };
}

function describeProgress(live: LiveTournament): string {
  const { status, entrants, round } = live.tournament;
  const words = t.tournaments.progress;
  if (status === 'open') return words.entered(entrants.length);
  if (status === 'playing')
    return live.openBoards > 0 ? words.waiting(live.openBoards) : words.complete(round);
  const winners = live.state.standings.filter(({ rank }) => rank === 1);
  return words.won(winners.map(({ entrant }) => isolate(live.nameOf(entrant))));
}
