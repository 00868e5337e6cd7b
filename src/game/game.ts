import { type Color, opposite } from '../rules/color';
import { awaitingFirstMove, type Clock, deadlineOf, newClock } from './clock';
import type { EndReason, GameEvent, Result } from './events';
import { type OpeningProgress, startOf } from './openings/progress';
import { PROTOCOLS } from './openings/protocols';
import { type BySeat, otherSeat, type Seat, SEATS } from './seat';
import type { Player, Settings } from './settings';

export interface Move {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
  readonly row: number | null;
  readonly col: number | null;
  readonly at: string | null;
}

/** A draw offer or a takeback request. */
export interface Proposal {
  readonly pending: Seat | null;
  /** The seats that have asked since the last move. */
  readonly askedBy: readonly Seat[];
}

export const NO_PROPOSAL: Proposal = { pending: null, askedBy: [] };

/** A game's state: its settings and events, and what replaying those gives. */
export interface Game {
  readonly id: string;
  readonly settings: Settings;
  readonly createdAt: number;
  readonly events: readonly GameEvent[];
  readonly updatedAt: number;
  readonly players: BySeat<Player>;
  readonly black: Seat;
  readonly moves: readonly Move[];
  readonly progress: OpeningProgress;
  readonly draw: Proposal;
  readonly undo: Proposal;
  readonly clock: Clock | null;
  readonly result: Result | null;
}

export const STATUSES = ['waiting', 'playing', 'finished'] as const;
export type Status = (typeof STATUSES)[number];

export function newGame(id: string, settings: Settings, createdAt: number): Game {
  const clock = settings.clock && newClock(settings.clock);
  return {
    id,
    settings,
    createdAt,
    events: [],
    updatedAt: createdAt,
    players: settings.players,
    black: 'player1',
    moves: [],
    progress: startOf(PROTOCOLS[settings.opening].steps),
    draw: NO_PROPOSAL,
    undo: NO_PROPOSAL,
    clock: clock && !vacantSeat(settings) ? awaitingFirstMove(clock, createdAt) : clock,
    result: null,
  };
}

export const versionOf = (game: Game): number => game.events.length;

export const vacantSeat = (game: Pick<Game, 'players'>): Seat | undefined =>
  SEATS.find((seat) => game.players[seat].vacant);

/** The vacant seat, if only one player may take it: a challenged account, or the opponent in a rematch. */
export function reservedSeat(game: Game): Seat | undefined {
  const seat = vacantSeat(game);
  return seat && (game.players[seat].account ?? game.settings.rematchOf) ? seat : undefined;
}

/** The seat that an account holds or is offered. */
export const seatOfAccount = (game: Pick<Game, 'players'>, username: string): Seat | undefined =>
  SEATS.find((seat) => game.players[seat].account === username);

export const accountsOf = ({ players }: Pick<Game, 'players'>): string[] =>
  SEATS.flatMap((seat) => players[seat].account ?? []);

/** Null once the game has started. */
export function expiryOf(game: Pick<Game, 'settings' | 'createdAt' | 'players'>): number | null {
  const { expiresInMs } = game.settings;
  return expiresInMs !== null && vacantSeat(game) ? game.createdAt + expiresInMs : null;
}

/** When the game will end by itself, unless someone acts first. */
export const nextDeadline = (game: Game): number | null =>
  game.result ? null : (expiryOf(game) ?? deadlineOf(game.clock));

export const isOverdue = (game: Game, now: number): boolean =>
  now >= (nextDeadline(game) ?? Infinity);

export const hasHuman = ({ players }: Game): boolean =>
  !players.player1.computer || !players.player2.computer;

export function statusOf(game: Game): Status {
  if (game.result) return 'finished';
  return vacantSeat(game) ? 'waiting' : 'playing';
}

export const colorOf = (game: Pick<Game, 'black'>, seat: Seat): Color =>
  game.black === seat ? 'black' : 'white';

export const seatOf = (game: Game, color: Color): Seat =>
  color === 'black' ? game.black : otherSeat(game.black);

export const namedSeat = (game: Game, name: Seat | Color): Seat =>
  name === 'black' || name === 'white' ? seatOf(game, name) : name;

export function resultOf(
  game: Game,
  winner: Color | null,
  reason: EndReason,
  line: readonly string[] = [],
): Result {
  return { winner, player: winner && seatOf(game, winner), reason, line };
}

export const lossOf = (game: Game, loser: Seat, reason: EndReason): Result =>
  resultOf(game, opposite(colorOf(game, loser)), reason);

export const isoTime = (epochMs: number): string => new Date(epochMs).toISOString();

export const optionalTime = (epochMs: number | null): string | null =>
  epochMs === null ? null : isoTime(epochMs);
