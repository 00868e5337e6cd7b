/** What an opening protocol let each of its stones choose from, which is how a review must judge it. */
import { cellOf } from '../engine/position/geometry';
import type { OpeningChoice } from '../engine/review/assess-move';
import type { Game } from '../game/game';
import { advance, startOf } from '../game/openings/progress';
import { PROTOCOLS } from '../game/openings/protocols';
import { branchesOf } from '../game/openings/steps';
import { isInZone, type Zone } from '../rules/zone';
import { tasksIn } from './turn-play';

export interface ProtocolStone {
  /** A stone before the last swap aims at balance and not at winning, so it is not judged. */
  readonly isBeforeSwap: boolean;
  readonly choice: OpeningChoice;
  /** Whether the protocol goes on after this stone, which a search knows nothing about. */
  readonly hasLaterSteps: boolean;
  /** Whether one of those steps confines a stone to a part of the board. */
  readonly hasLaterZone: boolean;
}

/** One entry for each move that was a step of the protocol. Those are the game's first moves. */
export function protocolStonesOf(game: Game): ProtocolStone[] {
  const placed: { zone: Zone | null; rejected: number; later: ReturnType<typeof tasksIn> }[] = [];
  let progress = startOf(PROTOCOLS[game.settings.opening].steps);
  let stonesBeforeSwap = 0;
  for (const event of game.events) {
    const task = branchesOf(progress.steps).find(([{ action }]) => action === event.type)?.[0];
    const rejected = Math.max(0, progress.offers.length - 1);
    progress = advance(progress, event);
    if (task?.action === 'choose_color') stonesBeforeSwap = placed.length;
    if (task && progress.moveCount > placed.length) {
      const zone = task.action === 'move' ? task.zone : null;
      placed.push({ zone, rejected, later: tasksIn(progress.steps) });
    }
  }
  if (tasksIn(progress.steps).some(({ action }) => action === 'choose_color'))
    stonesBeforeSwap = placed.length;

  return placed.map(({ zone, rejected, later }, index) => {
    const isBeforeSwap = index < stonesBeforeSwap;
    return {
      isBeforeSwap,
      choice: { among: isBeforeSwap ? [] : cellsOf(zone, game.settings.size), rejected },
      hasLaterSteps: later.length > 0,
      hasLaterZone: later.some((task) => task.action === 'move' && task.zone !== null),
    };
  });
}

function cellsOf(zone: Zone | null, size: number): number[] {
  return Array.from({ length: size * size }, (_, index) => ({
    row: 1 + Math.floor(index / size),
    col: 1 + (index % size),
  }))
    .filter((point) => !zone || isInZone(point, zone, size))
    .map(cellOf);
}
