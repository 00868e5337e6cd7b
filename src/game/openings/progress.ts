import { type GameEvent, movesAdded } from '../events';
import type { Seat } from '../seat';
import { branchesOf, type OpeningStep } from './steps';

/** How far a game has come in its opening protocol. */
export interface OpeningProgress {
  readonly steps: readonly OpeningStep[];
  readonly lastActor: Seat;
  /** The number of fifth moves, from its declaration or offer until one is selected. */
  readonly count: number | null;
  readonly offers: readonly string[];
  /** How many moves were played as steps of the protocol. These cannot be taken back. */
  readonly moveCount: number;
}

export const startOf = (steps: readonly OpeningStep[]): OpeningProgress => ({
  steps,
  lastActor: 'player1',
  count: null,
  offers: [],
  moveCount: 0,
});

export function advance(progress: OpeningProgress, event: GameEvent): OpeningProgress {
  const taken = branchesOf(progress.steps).find(([task]) => task.action === event.type);
  if (!taken) return progress;
  const next = {
    ...progress,
    steps: taken.slice(1),
    lastActor: event.player,
    moveCount: progress.moveCount + movesAdded(event),
  };
  if (event.type === 'declare') return { ...next, count: event.count };
  if (event.type === 'offer') return { ...next, count: event.points.length, offers: event.points };
  return event.type === 'select' ? { ...next, count: null, offers: [] } : next;
}
