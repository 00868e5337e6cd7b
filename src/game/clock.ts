import type { BySeat, Seat } from './seat';

export const MAX_CLOCK_MS = 366 * 24 * 60 * 60 * 1000;

export interface ClockSettings {
  readonly initialMs: number | null;
  readonly incrementMs: number;
  readonly perMoveMs: number | null;
  /** The time for the first move, counted from when both seats are taken. */
  readonly firstMoveMs: number | null;
}

/** A clock's state at the last change of turn. Whoever needs the time left now subtracts the time since `runningSince`. */
export interface Clock extends ClockSettings {
  /** Each seat's main time as it was at `runningSince`. */
  readonly remainingMs: BySeat<number> | null;
  readonly running: Seat | null;
  readonly runningSince: number | null;
  /** Set while both seats are taken, the first move has a time limit, and it has not been played. */
  readonly firstMoveDue: number | null;
  /** What an arbiter has added to `perMoveMs` for a seat's present or next turn. */
  readonly extraTurnMs?: Partial<BySeat<number>>;
}

export function newClock(settings: ClockSettings): Clock {
  const { initialMs } = settings;
  const remainingMs = initialMs === null ? null : { player1: initialMs, player2: initialMs };
  return { ...settings, remainingMs, running: null, runningSince: null, firstMoveDue: null };
}

/** The clock once both seats are taken, which happened `at` this time. */
export const awaitingFirstMove = (clock: Clock, at: number | null): Clock =>
  clock.firstMoveMs === null || at === null
    ? clock
    : { ...clock, firstMoveDue: at + clock.firstMoveMs };

/** The longest that a seat could think about its first move, if the clock were running. */
export const longestTurn = ({ initialMs, perMoveMs }: ClockSettings): number =>
  Math.min(initialMs ?? Infinity, perMoveMs ?? Infinity);

/** The first instant at which the running seat is out of time, or the first move is too late. */
export function deadlineOf(clock: Clock | null): number | null {
  if (!clock?.running || clock.runningSince === null) return clock?.firstMoveDue ?? null;
  const mainTime = clock.remainingMs?.[clock.running] ?? Infinity;
  const turnLimit = (clock.perMoveMs ?? Infinity) + (clock.extraTurnMs?.[clock.running] ?? 0);
  return clock.runningSince + Math.min(mainTime, turnLimit);
}

/** Extends every limit that the seat has, so that its next deadline comes that much later. */
export function withTimeAdded(clock: Clock, seat: Seat, ms: number): Clock {
  const { remainingMs, firstMoveDue, extraTurnMs } = clock;
  return {
    ...clock,
    remainingMs: remainingMs && { ...remainingMs, [seat]: remainingMs[seat] + ms },
    firstMoveDue: firstMoveDue !== null && seat === 'player1' ? firstMoveDue + ms : firstMoveDue,
    extraTurnMs: { ...extraTurnMs, [seat]: (extraTurnMs?.[seat] ?? 0) + ms },
  };
}

/** Both seats' main time once the running seat's turn ends at `now`. */
export function remainingAfterTurn(
  clock: Clock,
  now: number,
  bonusMs: number,
): BySeat<number> | null {
  const { remainingMs, running, runningSince } = clock;
  if (!remainingMs || !running || runningSince === null) return null;
  return {
    ...remainingMs,
    [running]: remainingMs[running] - Math.max(0, now - runningSince) + bonusMs,
  };
}
