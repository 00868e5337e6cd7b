/**
 * The game as clients see it. A view changes only when an event is added, so the game's version can
 * serve as its ETag.
 */
import { Board } from '../rules/board';
import { type Color, colorAfter } from '../rules/color';
import { type ForbiddenPoint, forbiddenPoints } from '../rules/forbidden';
import { nameOpening, type OpeningName } from '../rules/opening-names';
import { makePoint, PASS } from '../rules/point';
import { RULE_SETS } from '../rules/rule-set';
import { allowedActions, type AnytimeAction } from './allowed-actions';
import { type Clock, deadlineOf } from './clock';
import { type GameEvent, movesAdded, type Result } from './events';
import { makeMove } from './evolve';
import {
  colorOf,
  expiryOf,
  type Game,
  isoTime,
  type Move,
  optionalTime,
  type Status,
  statusOf,
  versionOf,
} from './game';
import { type BySeat, bySeat, type Seat } from './seat';
import type { Player, Settings } from './settings';
import { type Turn, turnOf } from './turn';

interface ClockView extends Omit<Clock, 'runningSince' | 'firstMoveDue' | 'extraTurnMs'> {
  readonly runningSince: string | null;
  readonly deadline: string | null;
}

/** A game's state without its stones. It is stored beside the log, so that a list of games needs no replay. */
export interface StateSummary {
  readonly status: Status;
  readonly version: number;
  readonly moveCount: number;
  readonly players: BySeat<Player>;
  readonly black: Seat;
  readonly turn: Turn | null;
  readonly allowedActions: BySeat<readonly AnytimeAction[]>;
  readonly openingName: OpeningName | null;
  readonly pending: { readonly draw: Seat | null; readonly undo: Seat | null };
  readonly clock: Clock | null;
  readonly result: Result | null;
  readonly updatedAt: number;
}

/** What is fixed when a game is created. */
export type GameHeader = Pick<Game, 'id' | 'settings' | 'createdAt'>;

export interface GameSummary
  extends
    Omit<Settings, 'players' | 'clock' | 'startingMoves' | 'expiresInMs'>,
    Omit<StateSummary, 'players' | 'black' | 'clock' | 'updatedAt'> {
  readonly id: string;
  readonly players: BySeat<Player & { readonly color: Color }>;
  readonly clock: ClockView | null;
  readonly expiresAt: string | null;
  readonly createdAt: string;
  readonly updatedAt: string;
}

export interface Position {
  readonly number: number;
  readonly board: readonly string[];
  readonly forbidden: readonly (ForbiddenPoint & { readonly point: string })[] | null;
  readonly lastMove: Move | null;
}

export interface GameView extends GameSummary, Pick<Position, 'board' | 'forbidden'> {
  readonly moves: readonly Move[];
}

export type EventView = Omit<GameEvent, 'at'> & Partial<Move>;

export function summarizeState(game: Game): StateSummary {
  const status = statusOf(game);
  return {
    status,
    version: versionOf(game),
    moveCount: game.moves.length,
    players: game.players,
    black: game.black,
    turn: status === 'playing' ? turnOf(game) : null,
    allowedActions: bySeat((seat) => allowedActions(game, seat)),
    openingName: nameOpening(game.moves, game.settings.size),
    pending: { draw: game.draw.pending, undo: game.undo.pending },
    clock: game.clock,
    result: game.result,
    updatedAt: game.updatedAt,
  };
}

export function viewSummary(
  { id, settings, createdAt }: GameHeader,
  state: StateSummary,
): GameSummary {
  return {
    id,
    rules: settings.rules,
    size: settings.size,
    opening: settings.opening,
    onForbidden: settings.onForbidden,
    takebacks: settings.takebacks,
    access: settings.access,
    visibility: settings.visibility,
    info: settings.info,
    source: settings.source,
    rated: settings.rated,
    ratingRange: settings.ratingRange,
    rematchOf: settings.rematchOf,
    paired: settings.paired,
    tournament: settings.tournament,
    expiresAt: optionalTime(expiryOf({ settings, createdAt, players: state.players })),
    status: state.status,
    version: state.version,
    moveCount: state.moveCount,
    players: bySeat((seat) => {
      const { name, computer, vacant, account } = state.players[seat];
      return { name, color: colorOf(state, seat), computer, vacant, account };
    }),
    turn: state.turn,
    allowedActions: state.allowedActions,
    openingName: state.openingName,
    pending: state.pending,
    clock: state.clock && viewClock(state.clock),
    result: state.result,
    createdAt: isoTime(createdAt),
    updatedAt: isoTime(state.updatedAt),
  };
}

export function viewGame(game: Game): GameView {
  const { board, forbidden } = viewPosition(game, game.moves.length);
  return Object.assign(viewSummary(game, summarizeState(game)), {
    board,
    forbidden,
    moves: game.moves,
  });
}

/** The position after the game's first `number` moves. Moves that were taken back do not count. */
export function viewPosition(game: Game, number: number): Position {
  const moves = game.moves.slice(0, number);
  const board = Board.from(game.settings.size, moves);
  return {
    number,
    board: board.rows(),
    forbidden: viewForbidden(game, board, number),
    lastMove: moves.at(-1) ?? null,
  };
}

/** The events above version `after`. */
export function viewEvents({ events, settings }: Game, after = 0): EventView[] {
  let moveCount = events.slice(0, after).reduce((count, event) => count + movesAdded(event), 0);
  return events.slice(after).map((event) => {
    moveCount += movesAdded(event);
    const { version, type, player } = event;
    const view = Object.assign({ version, type, player }, event, { at: optionalTime(event.at) });
    if (event.type !== 'move' && event.type !== 'pass') return view;
    const point = event.type === 'move' ? event.point : PASS;
    return Object.assign(view, makeMove(moveCount, point, settings.size, event.at));
  });
}

function viewForbidden(game: Game, board: Board, number: number): Position['forbidden'] {
  const { rules, size, onForbidden } = game.settings;
  if (!RULE_SETS[rules].hasForbiddenPoints) return [];
  if (onForbidden === 'lose' && !game.result) return null;
  const isOver = game.result !== null && number === game.moves.length;
  if (isOver || colorAfter(number) !== 'black') return [];
  return forbiddenPoints(board).map((point) => ({ point: makePoint(point, size), ...point }));
}

const viewClock = (clock: Clock): ClockView => ({
  initialMs: clock.initialMs,
  incrementMs: clock.incrementMs,
  perMoveMs: clock.perMoveMs,
  firstMoveMs: clock.firstMoveMs,
  remainingMs: clock.remainingMs,
  running: clock.running,
  runningSince: optionalTime(clock.runningSince),
  deadline: optionalTime(deadlineOf(clock)),
});
