/** A game's facts in the visitor's language. */
import {
  type GameSummary,
  type NewClock,
  reservedSeat,
  type Result,
  type Seat,
} from '../api/types';
import { isolate } from './isolate';
import { t, wordFor } from './language';

/** The note in which the server keeps the names of a psq file. */
const PLAYERS_NOTE = /^Played by (.+); the file does not say who had Black\.$/;

/** The players of an import whose file names them, but not who had which colour. Else empty. */
export function namesWithoutColors({ source, players, info }: GameSummary): string[] {
  if (!source || players.player1.name || players.player2.name) return [];
  const names = PLAYERS_NOTE.exec(info.note ?? '')?.[1].split(' and ');
  // A name that contains "and" leaves the split in doubt.
  return names?.length === 2 ? names : [];
}

export function nameOf(game: GameSummary, seat: Seat): string {
  const { name, color, computer, vacant } = game.players[seat];
  if (vacant && !reservedSeat(game)) return t.vacant;
  if (namesWithoutColors(game).length > 0) return t.colors[color];
  return name ?? (computer ? (computer.engine ?? t.computer(computer.level)) : t.anonymous[seat]);
}

export const nameInSentence = (game: GameSummary, seat: Seat): string =>
  isolate(nameOf(game, seat));

export const describeOffer = ({ rematchOf }: GameSummary): string =>
  t.offers.tags[rematchOf ? 'rematch' : 'challenge'];

export function describeOutcome({ winner, reason, manner }: Result): string {
  if (winner) return t.result.wins(t.colors[winner]);
  if (manner === 'forfeit') return t.result.bothForfeit;
  return reason === 'aborted' || reason === 'unknown' ? t.result.none : t.result.draw;
}

/** An imported result has a `manner` where its record says how the game was won. */
export function describeReason({ reason, manner }: Result & { readonly manner?: unknown }): string {
  if (reason === 'arbiter' && manner === 'forfeit') return t.result.arbitersForfeit;
  const words = wordFor(t.result.reasons, reason);
  return typeof manner === 'string' ? wordFor(t.result.manners, manner, words) : words;
}

/** As players write it: minutes + seconds. */
export function describeClock({ initialMs, incrementMs, perMoveMs }: NewClock): string {
  const main = initialMs && `${+(initialMs / 60_000).toFixed(2)}+${(incrementMs ?? 0) / 1000}`;
  return [main, perMoveMs && t.perMove(perMoveMs / 1000)].filter(Boolean).join(', ');
}

/** A game, or what all the games of a tournament have in common. */
type Settings = Pick<GameSummary, 'rules' | 'size' | 'opening' | 'rated'> &
  Partial<Pick<GameSummary, 'status' | 'ratingRange' | 'openingName'>> & {
    readonly clock: NewClock | null;
  };

export function describeSettings(game: Settings): string {
  return [
    wordFor(t.rules, game.rules),
    `${game.size}×${game.size}`,
    game.opening !== 'free' && wordFor(t.openings, game.opening),
    game.clock && describeClock(game.clock),
    game.rated && t.ratings.rated,
    game.status === 'waiting' &&
      game.ratingRange &&
      t.ratings.range(game.ratingRange[0], game.ratingRange[1]),
    game.openingName && t.openingName(game.openingName),
  ]
    .filter(Boolean)
    .join(' · ');
}

export const describePoint = (point: string): string => (point === 'pass' ? t.play.pass : point);

/** For `1996`, `1996-05` and `1996-05-17`. */
const CALENDAR_STYLES: readonly Intl.DateTimeFormatOptions[] = [
  { year: 'numeric' },
  { year: 'numeric', month: 'short' },
  { dateStyle: 'medium' },
];

/** A moment is shown in the visitor's time zone. A date with no time is the same everywhere. */
export function describeDate(time: string): string {
  const style: Intl.DateTimeFormatOptions = time.includes('T')
    ? { dateStyle: 'medium' }
    : { ...CALENDAR_STYLES[time.split('-').length - 1], timeZone: 'UTC' };
  return new Date(time).toLocaleDateString(t.locale, style);
}

/** Null for an import with no date, since it was not played on the day of its import. */
export function describeDayPlayed({ info, source, createdAt }: GameSummary): string | null {
  const time = info.playedAt ?? (source ? null : createdAt);
  return time && describeDate(time);
}

export const percent = (share: number): number => Math.round(100 * share);
