/** A game's facts in the visitor's language. */
import type { GameSummary, NewClock, Result, Seat } from '../api/types';
import { t, wordFor } from './language';

export function nameOf({ players }: GameSummary, seat: Seat): string {
  const { name, computer, vacant } = players[seat];
  if (vacant) return t.vacant;
  return name ?? (computer ? (computer.engine ?? t.computer(computer.level)) : t.anonymous[seat]);
}

export function describeOutcome({ winner, reason }: Result): string {
  if (winner) return t.result.wins(t.colors[winner]);
  return reason === 'aborted' || reason === 'unknown' ? t.result.none : t.result.draw;
}

export const describeReason = ({ reason }: Result): string => wordFor(t.result.reasons, reason);

/** As players write it: minutes + seconds. */
export function describeClock({ initialMs, incrementMs, perMoveMs }: NewClock): string {
  const main = initialMs && `${+(initialMs / 60_000).toFixed(2)}+${(incrementMs ?? 0) / 1000}`;
  return [main, perMoveMs && t.perMove(perMoveMs / 1000)].filter(Boolean).join(', ');
}

export function describeSettings(game: GameSummary): string {
  return [
    wordFor(t.rules, game.rules),
    `${game.size}×${game.size}`,
    game.opening !== 'free' && wordFor(t.openings, game.opening),
    game.clock && describeClock(game.clock),
    game.openingName && t.openingName(game.openingName),
  ]
    .filter(Boolean)
    .join(' · ');
}

export const describePoint = (point: string): string => (point === 'pass' ? t.play.pass : point);

export const describeDate = (time: string): string =>
  new Date(time).toLocaleDateString(t.locale, { dateStyle: 'medium' });

export const percent = (share: number): number => Math.round(100 * share);
