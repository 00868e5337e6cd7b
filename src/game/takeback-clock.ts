/** What a takeback does to the clock. Without this, moving and taking back would earn time for ever. */
import { type GameEvent, movesAdded } from './events';
import { applyEvent } from './evolve';
import type { Game } from './game';
import { notAllowed, type Refusal } from '../errors/refusal';
import { bySeat, SEATS } from './seat';

/**
 * The takeback, with each seat's time reduced by the increments that its removed moves earned. It is
 * refused if a seat has already spent that time, since it would otherwise lose the game on the spot.
 */
export function withIncrementsTakenBack(
  game: Game,
  takeback: GameEvent,
  now: number,
): GameEvent | Refusal {
  if (!game.clock?.incrementMs) return takeback;
  const { clock } = applyEvent(game, takeback);
  // A move earned an increment if it ended a timed turn, and only such a move has `remainingMs`.
  const earners = lastMoves(game, -movesAdded(takeback)).filter((move) => move.remainingMs);
  if (!clock?.remainingMs || earners.length === 0) return takeback;

  const { remainingMs: before, incrementMs, running, runningSince } = clock;
  const remainingMs = bySeat(
    (seat) => before[seat] - incrementMs * earners.filter(({ player }) => player === seat).length,
  );
  const spentMs = Math.max(0, now - (runningSince ?? now));
  const player = SEATS.find((seat) => remainingMs[seat] <= (seat === running ? spentMs : 0));
  if (!player) return { ...takeback, remainingMs };
  return notAllowed(
    'no_time_to_undo',
    `A takeback also takes back the increments, which would leave ${player} with no time.`,
    { player },
  );
}

/** The events that played the last `count` moves, leaving out moves that have been taken back. */
function lastMoves({ events }: Game, count: number): GameEvent[] {
  const found: GameEvent[] = [];
  let alreadyRemoved = 0;
  for (let index = events.length - 1; index >= 0 && found.length < count; index--) {
    const added = movesAdded(events[index]);
    if (added > 0 && alreadyRemoved === 0) found.push(events[index]);
    else alreadyRemoved -= added;
  }
  return found;
}
