/** The defender's side of a puzzle: which moves there are, and how long each holds out. */
import { foursLast, hopelessMove, legalCells, listedCells } from '../moves';
import { Layout, otherSide } from '../position/geometry';
import type { Position } from '../position/position';
import { Threat } from '../position/threats';
import type { Proof } from '../proof-table';

/**
 * Every move that does not lose at once, or one move if all do. Of equally stubborn moves the first
 * is played, so the natural ones come first, then the defender's own fours, and last the pass.
 */
export function defencesOf(position: Position): readonly number[] {
  const attacker = otherSide(position.side);
  if (position.count(attacker, Threat.Five) + position.count(attacker, Threat.OpenFour) === 0)
    return [...foursLast(position, legalCells(position)), Layout.NoCell];
  const answers = listedCells(position);
  return answers.length > 0 ? foursLast(position, answers) : [hopelessMove(position)];
}

/**
 * How many moves the attacker, who is to move, must find in a proof. The block of a four is not
 * counted, or the defender would play out every four it has in every puzzle, only to delay the end.
 */
export function resistanceOf(position: Position, proof: Proof | null): number {
  const { side, moveCount } = position;
  let moves = 0;
  for (let node = proof; node; node = node.next) {
    if (position.side === side && position.count(otherSide(side), Threat.Five) === 0) moves++;
    position.play(node.cell);
  }
  while (position.moveCount > moveCount) position.undo();
  return moves;
}
