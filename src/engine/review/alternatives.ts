/** Searches the moves that a player could have made in place of the one that was played. */
import type { Limits } from '../budget';
import type { Engine, MoveList } from '../engine';
import { legalCells, legalInList, listedCells } from '../moves';
import { listDefences, listFours } from '../position/forcing';
import { Layout, otherSide, pointOf } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';
import type { Line } from '../search/root';

const list = new Int32Array(Layout.Cells);

/** The best of the moves that `isAllowed` accepts; none if each of them loses at once. */
export function bestAlternative(
  engine: Engine,
  moves: MoveList,
  isAllowed: (cell: number) => boolean,
  limits: Limits,
): Line | undefined {
  engine.setUp(moves);
  const { position } = engine;
  const listed = listedCells(position).filter(isAllowed);
  const other = otherSide(position.side);
  const isThreatened =
    position.count(other, Threat.Five) + position.count(other, Threat.OpenFour) > 0;
  const among = listed.length > 0 || isThreatened ? listed : legalCells(position).filter(isAllowed);
  const best = engine.search({ ...limits, among }).lines.at(0);
  // The search returns a five whether or not it is among the moves that it was given.
  return best && isAllowed(best.cell) ? best : undefined;
}

/**
 * The highest of many noisy scores tends to be too high. That would favour each side in turn, and
 * make the chances swing with every move. So the move is searched again from the opponent's side,
 * and the lower score is used.
 */
export function verifyWithReply(engine: Engine, moves: MoveList, line: Line, limits: Limits): Line {
  engine.setUp([...moves, pointOf(line.cell)]);
  const reply = engine.search(limits).lines.at(0);
  if (!reply) return line;
  const score = Math.min(line.score, 0 - reply.score);
  return { cell: line.cell, score, variation: [line.cell, ...reply.variation] };
}

/**
 * If `played` leaves a four or an open three of the opponent unanswered, returns the moves that
 * would have blocked it. Otherwise, or if nothing could have been done, the list is empty.
 */
export function ignoredBlocks(position: Position, played: number): number[] {
  const { side } = position;
  const other = otherSide(side);
  const danger = position.count(other, Threat.Five) > 0 ? Threat.Five : Threat.OpenFour;
  const threatsBefore = position.count(other, danger);
  const forcing = danger === Threat.Five ? Threat.Five : Threat.Four;
  if (threatsBefore === 0 || position.threatAt(played, side) >= forcing) return [];
  position.play(played);
  const threatsAfter = position.count(other, danger);
  position.undo();
  if (threatsAfter === 0) return [];

  const blocks = legalInList(position, list, listDefences(position, danger, list, 0));
  if (blocks.length > 0 || danger === Threat.Five || threatsAfter < threatsBefore) return blocks;
  // No move stops two open threes, but blocking one at least makes the opponent find the other.
  return legalInList(position, list, listFours(position, other, danger, list, 0));
}
