import type { BySeat, Seat } from './seat';

export const MAX_CLOCK_MS = 366 * 24 * 60 * 60 * 1000;

export interface ClockSettings {
  readonly initialMs: number | null;
  readonly incrementMs: number;
  readonly perMoveMs: number | null;
}

/** A clock's state at the last change of turn. Whoever needs the time left now subtracts the time since `runningSince`. */
export interface Clock extends ClockSettings {
  /** Each seat's main time as it was at `runningSince`. */
  readonly remainingMs: BySeat<number> | null;
  readonly running: Seat | null;
  readonly runningSince: number | null;
}

export function newClock(settings: ClockSettings): Clock {
  const { initialMs } = settings;
  const remainingMs = initialMs === null ? null : { player1: initialMs, player2: initialMs };
  return { ...settings, remainingMs, running: null, runningSince: null };
}

/** The first instant at which the running seat is out of time. */
export function deadlineOf(clock: Clock | null): number | null {
  if (!clock?.running || clock.runningSince === null) return null;
  const mainTime = clock.remainingMs?.[clock.running] ?? Infinity;
  return clock.runningSince + Math.min(mainTime, clock.perMoveMs ?? Infinity);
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
