/**
 * Replay. Events are trusted and never judged again, and an ending is stored with the event that
 * caused it, so a later correction of the rules cannot rewrite an old game.
 */
import { colorAfter } from '../rules/color';
import { parsePoint, PASS } from '../rules/point';
import { awaitingFirstMove, type Clock, withTimeAdded } from './clock';
import type { GameEvent } from './events';
import { type Game, type Move, NO_PROPOSAL, optionalTime, type Proposal, vacantSeat } from './game';
import { advance } from './openings/progress';
import { otherSeat, type Seat } from './seat';
import { turnOf } from './turn';

export const evolve = (game: Game, event: GameEvent): Game =>
  applyEvent(game, event, [...game.events, event]);

export const replay = (start: Game, events: readonly GameEvent[]): Game => ({
  ...events.reduce((game, event) => applyEvent(game, event), start),
  events: start.events.concat(events),
});

/**
 * The state after `event`, with `events` as its log. Copying the log for each event would make a long
 * game slow to replay, so a caller that applies many events keeps the log itself.
 */
export function applyEvent(game: Game, event: GameEvent, events = game.events): Game {
  const next: Game = {
    ...game,
    ...effectOf(game, event),
    events,
    updatedAt: Math.max(game.updatedAt, event.at ?? 0),
    progress: advance(game.progress, event),
  };
  if (event.result) {
    const clock = game.clock && switchClock(game.clock, null, event);
    return { ...next, clock, result: event.result, draw: NO_PROPOSAL, undo: NO_PROPOSAL };
  }
  if (!next.clock || !(next.clock.running || startsClock(game, event))) return next;
  return { ...next, clock: switchClock(next.clock, turnOf(next).player, event) };
}

export function makeMove(number: number, point: string, size: number, at: number | null): Move {
  const { row, col } = point === PASS ? { row: null, col: null } : parsePoint(point, size);
  return {
    number,
    color: colorAfter(number - 1),
    point,
    row,
    col,
    at: optionalTime(at),
  };
}

function effectOf(game: Game, event: GameEvent): Partial<Game> {
  const { player } = event;
  switch (event.type) {
    case 'move':
    case 'select':
      return afterMove(game, event.point, event);
    case 'pass':
      return afterMove(game, PASS, event);
    case 'choose_color':
      return { black: event.color === 'black' ? player : otherSeat(player) };
    case 'join':
      return afterJoin(game, event);
    case 'add_time':
      return { clock: game.clock && withTimeAdded(game.clock, player, event.ms) };
    case 'offer_draw':
      return { draw: proposed(game.draw, player) };
    case 'decline_draw':
      return { draw: { ...game.draw, pending: null } };
    case 'undo':
    case 'accept_undo':
      return event.removed
        ? { moves: game.moves.slice(0, -event.removed), undo: NO_PROPOSAL }
        : { undo: proposed(game.undo, player) };
    case 'decline_undo':
      return { undo: { ...game.undo, pending: null } };
    default:
      return {};
  }
}

function afterJoin(game: Game, event: GameEvent & { type: 'join' }): Partial<Game> {
  const { player, name, account = null, at } = event;
  const players = { ...game.players, [player]: { name, computer: null, vacant: false, account } };
  const { clock } = game;
  return {
    players,
    clock: clock && !vacantSeat({ players }) ? awaitingFirstMove(clock, at) : clock,
  };
}

function afterMove(game: Game, point: string, { player, at }: GameEvent): Partial<Game> {
  return {
    moves: [...game.moves, makeMove(game.moves.length + 1, point, game.settings.size, at)],
    draw: game.draw.pending === player ? { pending: player, askedBy: [] } : NO_PROPOSAL,
    undo: NO_PROPOSAL,
  };
}

const proposed = ({ askedBy }: Proposal, seat: Seat): Proposal => ({
  pending: seat,
  askedBy: [...askedBy, seat],
});

const startsClock = (game: Game, event: GameEvent): boolean =>
  (event.type === 'move' || event.type === 'pass') && event.version > game.settings.startingMoves;

/** Starts the clock of `running`, or stops both if that is null. */
function switchClock(clock: Clock, running: Seat | null, event: GameEvent): Clock {
  const remainingMs = event.remainingMs ?? clock.remainingMs;
  const runningSince = running === clock.running ? clock.runningSince : running && event.at;
  const switched = { ...clock, remainingMs, running, runningSince, firstMoveDue: null };
  // No clock runs before the first move, but it is the mover's turn all the same.
  const wasOnTurn = clock.running ?? event.player;
  // Extra time for a turn ends with that turn.
  return clock.extraTurnMs && running !== wasOnTurn
    ? { ...switched, extraTurnMs: { ...clock.extraTurnMs, [wasOnTurn]: 0 } }
    : switched;
}
