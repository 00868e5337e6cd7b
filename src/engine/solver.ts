/**
 * Proves forced wins. The attacker plays fours and threes (VCF, VCT), or any move with which the
 * search saw a win. Hints only choose the attacker's moves: the defender is given every move that
 * does not lose at once, counter-fours and the pass included, so a result is a proof.
 */
import type { Budget } from './budget';
import { hopelessMove, legalCells, listMoves, rankByOrder } from './moves';
import { findFour } from './position/forcing';
import { Layout, otherSide } from './position/geometry';
import { type Position, STONE_HASHES } from './position/position';
import { Threat } from './position/threats';
import { Score } from './score';
import { Bound, type Transpositions } from './search/transpositions';

/** The line of the longest defence that was tried, down to the five. `NoCell` is a pass. */
interface Proof {
  readonly cell: number;
  readonly plies: number;
  readonly next: Proof | null;
}

const MOST_EFFORT = 40;
const LONGEST_LINE = 120;
const MOST_PROOFS = 400_000;
const FAILURE_SLOTS = 1 << 18;

export class Solver {
  /** Wins for the side to move, by the low hash word. */
  private readonly proofs = new Map<number, { hashHigh: number; proof: Proof }>();
  /** Pairs of the high hash word and one more than the effort that did not suffice. */
  private readonly failures = new Int32Array(2 * FAILURE_SLOTS);
  private readonly list = new Int32Array(Layout.Cells);
  private readonly rootMoveCount: number;
  private lackedEffort = false;

  constructor(
    private readonly position: Position,
    private readonly advice: Transpositions,
    private readonly budget: Budget,
  ) {
    this.rootMoveCount = position.moveCount;
  }

  /** A line in which the side to move wins by force, or null if none was found. */
  proveWin(): number[] | null {
    return this.deepen((effort) => this.attack(effort, 0));
  }

  /** A line in which the side to move loses whatever it does, or null. */
  proveLoss(): number[] | null {
    return this.deepen((effort) => this.defend(effort, 0, true));
  }

  private deepen(prove: (effort: number) => Proof | null): number[] | null {
    for (let effort = 0; effort <= MOST_EFFORT && !this.budget.isSpent; effort++) {
      this.lackedEffort = false;
      const line: number[] = [];
      for (let step = prove(effort); step; step = step.next) line.push(step.cell);
      if (line.length > 0) return line;
      if (!this.lackedEffort) break;
    }
    return null;
  }

  /**
   * `twin` turns this position's hash into that of a similar one. Most defences change nothing,
   * and fall to the same moves as a sibling did.
   */
  private attack(effort: number, twin: number): Proof | null {
    const { position, failures } = this;
    const five = findFour(position, position.side, Threat.Five);
    if (five !== Layout.NoCell) return { cell: five, plies: 1, next: null };
    const known = this.proofs.get(position.hashLow);
    if (known?.hashHigh === position.hashHigh) return known.proof;
    const slot = 2 * (position.hashLow & (FAILURE_SLOTS - 1));
    if (failures[slot] === position.hashHigh && failures[slot + 1] > effort) {
      this.lackedEffort = true;
      return null;
    }
    if (this.budget.isSpent || position.moveCount - this.rootMoveCount > LONGEST_LINE) return null;

    const proof = this.tryAttacks(effort, twin);
    if (proof && this.proofs.size < MOST_PROOFS) {
      this.proofs.set(position.hashLow, { hashHigh: position.hashHigh, proof });
    } else if (!proof) {
      failures[slot] = position.hashHigh;
      failures[slot + 1] = effort + 1;
    }
    return proof;
  }

  private tryAttacks(effort: number, twin: number): Proof | null {
    const { position } = this;
    const { side } = position;
    if (position.count(otherSide(side), Threat.Five) > 0) {
      for (const block of this.sensibleMoves()) {
        const proof = this.attackWith(block, effort, twin ^ this.hashOf(block), true);
        if (proof) return proof;
      }
      return null;
    }
    const hints = [
      findFour(position, side, Threat.OpenFour),
      this.advisedMove(),
      this.proofs.get(position.hashLow ^ twin)?.proof.cell,
    ];
    for (const hint of new Set(hints)) {
      const proof = hint && position.isLegal(hint) && this.attackWith(hint, effort, twin, true);
      if (proof) return proof;
    }
    const isThreat = (cell: number): boolean => position.threatAt(cell, side) >= Threat.Three;
    for (const { cell, gap } of rankByOrder(position, this.sensibleMoves(isThreat))) {
      const cost = costOf(position.threatAt(cell, side), gap);
      if (cost > effort) this.lackedEffort = true;
      const proof = cost <= effort && this.attackWith(cell, effort - cost, twin, false);
      if (proof) return proof;
    }
    return null;
  }

  private attackWith(cell: number, effort: number, twin: number, isHinted: boolean): Proof | null {
    this.budget.countNode();
    this.position.play(cell);
    const next = this.defend(effort, twin, isHinted);
    this.position.undo();
    return next && { cell, plies: next.plies + 1, next };
  }

  private defend(effort: number, twin: number, isHinted: boolean): Proof | null {
    const { position } = this;
    const attacker = otherSide(position.side);
    if (position.count(position.side, Threat.Five) > 0 || position.emptyCount === 0) return null;

    if (position.count(attacker, Threat.Five) + position.count(attacker, Threat.OpenFour) > 0) {
      const answers = this.sensibleMoves();
      return this.refuteAll(
        answers.length > 0 ? this.blocksFirst(answers) : [hopelessMove(position)],
        effort,
        twin,
      );
    }
    // Nothing forces the defender, so every cell must be refuted. That is tried only on good grounds.
    const passLoses = this.refuteAll([Layout.NoCell], 0, twin) !== null;
    if (!passLoses && !isHinted) return null;
    const replies = this.blocksFirst(legalCells(position));
    return this.refuteAll(
      passLoses ? [Layout.NoCell, ...replies] : [...replies, Layout.NoCell],
      effort,
      twin,
    );
  }

  private refuteAll(replies: readonly number[], effort: number, twin: number): Proof | null {
    const { position } = this;
    let longest: Proof | null = null;
    let shortest: Proof | null = null;
    for (const cell of replies) {
      const isCounterFour = position.threatAt(cell, position.side) >= Threat.Four;
      let likeIt = twin;
      if (isCounterFour) likeIt ^= this.hashOf(cell);
      else if (shortest) likeIt = this.hashOf(cell) ^ this.hashOf(shortest.cell);
      this.budget.countNode();
      position.play(cell);
      const next = this.attack(effort, likeIt);
      position.undo();
      if (!next) return null;
      const proof = { cell, plies: next.plies + 1, next };
      if (!isCounterFour && (!shortest || proof.plies < shortest.plies)) shortest = proof;
      if (
        !longest ||
        longest.cell === Layout.NoCell ||
        (!isCounterFour && cell !== Layout.NoCell && proof.plies > longest.plies)
      )
        longest = proof;
    }
    return longest;
  }

  private sensibleMoves(isWanted: (cell: number) => boolean = () => true): number[] {
    const { position, list } = this;
    const cells: number[] = [];
    for (let index = listMoves(position, list, 0) - 1; index >= 0; index--) {
      if (isWanted(list[index]) && position.isLegal(list[index])) cells.push(list[index]);
    }
    return cells;
  }

  /** Counter-fours mostly just delay, and then fall to the lines found against the blocks. */
  private blocksFirst(cells: readonly number[]): readonly number[] {
    if (cells.length < 2) return cells;
    const { position } = this;
    const isFour = (cell: number): number =>
      Number(position.threatAt(cell, position.side) >= Threat.Four);
    return rankByOrder(position, cells)
      .map(({ cell }) => cell)
      .sort((a, b) => isFour(a) - isFour(b));
  }

  private advisedMove(): number {
    const { advice } = this;
    const slot = advice.probe(this.position);
    const isWin =
      slot >= 0 && advice.score(slot, 0) > Score.Decided && advice.bound(slot) !== Bound.AtMost;
    return isWin ? advice.move(slot) : Layout.NoCell;
  }

  private hashOf(cell: number): number {
    return cell === Layout.NoCell ? 0 : STONE_HASHES[4 * cell + 2 * this.position.side];
  }
}

/** Fours that lead on are free, and an unpromising threat waits for a later round. */
function costOf(threat: Threat, gap: number): number {
  if (threat >= Threat.FourAndClosedThree) return 0;
  return (threat >= Threat.Four || threat === Threat.DoubleThree ? 1 : 2) + Math.min(2, gap >> 9);
}
