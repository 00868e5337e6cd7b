/** Counts down from the last times that the server gave. Only the server decides that a player has run out. */
import { serverNow } from '../api/server-time';
import type { Clock, Game, Seat } from '../api/types';
import { setText } from '../dom';
import { t } from '../text/language';

const HURRY_MS = 10_000;

/** What is left of the main time, and of the limit for this move; either may not apply. */
function timesLeft(clock: Clock, seat: Seat): number[] {
  const { running, runningSince, remainingMs, perMoveMs, deadline } = clock;
  const since = running === seat && runningSince !== null ? Date.parse(runningSince) : null;
  const spent = since === null ? 0 : Math.max(0, serverNow() - since);
  // Time that an arbiter has added to this move shows only in the deadline.
  const untilDeadline = since !== null && deadline ? Date.parse(deadline) - since : 0;
  const moveLimit = perMoveMs && Math.max(perMoveMs, untilDeadline);
  return [remainingMs?.[seat] ?? null, since !== null || !remainingMs ? moveLimit : null]
    .filter((ms) => ms !== null)
    .map((ms) => Math.max(0, ms - spent));
}

export function formatTime(ms: number): string {
  if (ms < HURRY_MS) return (Math.floor(ms / 100) / 10).toFixed(1);
  const seconds = Math.ceil(ms / 1000);
  const pad = (part: number): string => `${part % 60}`.padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${head}:${pad(seconds)}`;
}

/** The time until a game that has not begun is called off or forfeited, for want of an opponent or a first move. */
export function showDeadline(line: HTMLElement, game: Game): void {
  const { status, expiresAt, clock, tournament } = game;
  const firstMoveDue = status === 'playing' && !clock?.running ? clock?.deadline : null;
  const due = status === 'waiting' ? expiresAt : firstMoveDue;
  if (!due) return setText(line, '');
  const leftMs = Math.max(0, Date.parse(due) - serverNow());
  const firstMoveIn = tournament ? t.tournaments.game.firstMoveIn : t.offers.firstMoveIn;
  setText(line, (firstMoveDue ? firstMoveIn : t.offers.expiresIn)(formatTime(leftMs)));
  line.classList.toggle('hurry', leftMs < HURRY_MS);
}

export function showTime(face: HTMLElement, { clock, result }: Game, seat: Seat): void {
  if (!clock) return;
  // A side that ran out of the limit for one move may still have main time.
  const hasRunOut = result?.reason === 'timeout' && result.player !== seat;
  const times = hasRunOut ? [0] : timesLeft(clock, seat);
  setText(face, times.map(formatTime).join(' / '));
  face.classList.toggle(
    'hurry',
    (hasRunOut || clock.running === seat) && Math.min(...times) < HURRY_MS,
  );
}
