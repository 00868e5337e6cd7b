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
import { type Proof, ProofTable } from './proof-table';
import { Score } from './score';
import { Bound, type Transpositions } from './search/transpositions';

export interface SolverOptions {
  /** Lets several solvers build on each other's results. */
  readonly proofs?: ProofTable;
}

/**
 * The solver deepens in rounds. A round's effort limits the total `costOf` the attacker's moves in
 * one line.
 */
const MAX_EFFORT = 40;
const LONGEST_LINE = 120;
const FAILURE_SLOTS = 1 << 18;

export class Solver {
  private readonly proofs: ProofTable;
  /**
   * Positions in which no win was found, as pairs: the high hash word, and the effort that was
   * tried plus one.
   */
  private readonly failures = new Int32Array(2 * FAILURE_SLOTS);
  private readonly list = new Int32Array(Layout.Cells);
  private readonly rootMoveCount: number;
  private lackedEffort = false;

  constructor(
    private readonly position: Position,
    private readonly searchTable: Transpositions,
    private readonly budget: Budget,
    { proofs = new ProofTable() }: SolverOptions = {},
  ) {
    this.proofs = proofs;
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
    for (let effort = 0; effort <= MAX_EFFORT && !this.budget.isSpent; effort++) {
      this.lackedEffort = false;
      const line: number[] = [];
      for (let node = prove(effort); node; node = node.next) line.push(node.cell);
      if (line.length > 0) return line;
      if (!this.lackedEffort) break;
    }
    return null;
  }

  /**
   * Looks for a win for the side to move. XORing `similarHashDelta` into this position's hash gives
   * the hash of a similar position, usually the one after a different defence. Most defences lose
   * to the same moves, so that position's winning move is tried early.
   */
  private attack(effort: number, similarHashDelta: number): Proof | null {
    const { position, failures } = this;
    const five = findFour(position, position.side, Threat.Five);
    if (five !== Layout.NoCell) return { cell: five, plies: 1, next: null };
    const known = this.proofs.get(position);
    if (known) return known;
    const slot = 2 * (position.hashLow & (FAILURE_SLOTS - 1));
    if (failures[slot] === position.hashHigh && failures[slot + 1] > effort) {
      this.lackedEffort = true;
      return null;
    }
    if (this.budget.isSpent || position.moveCount - this.rootMoveCount > LONGEST_LINE) return null;

    const proof = this.tryAttacks(effort, similarHashDelta);
    if (proof) {
      this.proofs.set(position, proof);
    } else {
      failures[slot] = position.hashHigh;
      failures[slot + 1] = effort + 1;
    }
    return proof;
  }

  private tryAttacks(effort: number, similarHashDelta: number): Proof | null {
    const { position } = this;
    const { side } = position;
    if (position.count(otherSide(side), Threat.Five) > 0) {
      for (const block of this.sensibleMoves()) {
        const proof = this.attackWith(block, effort, similarHashDelta ^ this.hashOf(block), true);
        if (proof) return proof;
      }
      return null;
    }
    const hints = [
      findFour(position, side, Threat.OpenFour),
      this.winningMoveFromSearch(),
      this.proofs.similarMove(position, similarHashDelta),
    ];
    for (const hint of new Set(hints)) {
      const proof =
        hint && position.isLegal(hint) && this.attackWith(hint, effort, similarHashDelta, true);
      if (proof) return proof;
    }
    const isThreat = (cell: number): boolean => position.threatAt(cell, side) >= Threat.Three;
    for (const { cell, gap } of rankByOrder(position, this.sensibleMoves(isThreat))) {
      const cost = costOf(position.threatAt(cell, side), gap);
      if (cost > effort) this.lackedEffort = true;
      const proof = cost <= effort && this.attackWith(cell, effort - cost, similarHashDelta, false);
      if (proof) return proof;
    }
    return null;
  }

  private attackWith(
    cell: number,
    effort: number,
    similarHashDelta: number,
    isHinted: boolean,
  ): Proof | null {
    this.budget.countNode();
    this.position.play(cell);
    const next = this.defend(effort, similarHashDelta, isHinted);
    this.position.undo();
    return next && { cell, plies: next.plies + 1, next };
  }

  private defend(effort: number, similarHashDelta: number, isHinted: boolean): Proof | null {
    const { position } = this;
    const attacker = otherSide(position.side);
    if (position.count(position.side, Threat.Five) > 0 || position.emptyCount === 0) return null;

    if (position.count(attacker, Threat.Five) + position.count(attacker, Threat.OpenFour) > 0) {
      const answers = this.sensibleMoves();
      return this.refuteAll(
        answers.length > 0 ? this.blocksFirst(answers) : [hopelessMove(position)],
        effort,
        similarHashDelta,
      );
    }
    // The defender faces no immediate threat, so every legal move must be refuted. That is
    // expensive, and is tried only if passing loses or the attacking move came from a hint.
    const passLoses = this.refuteAll([Layout.NoCell], 0, similarHashDelta) !== null;
    if (!passLoses && !isHinted) return null;
    const replies = this.blocksFirst(legalCells(position));
    return this.refuteAll(
      passLoses ? [Layout.NoCell, ...replies] : [...replies, Layout.NoCell],
      effort,
      similarHashDelta,
    );
  }

  private refuteAll(
    replies: readonly number[],
    effort: number,
    similarHashDelta: number,
  ): Proof | null {
    const { position } = this;
    let longest: Proof | null = null;
    let shortest: Proof | null = null;
    for (const cell of replies) {
      const isCounterFour = position.threatAt(cell, position.side) >= Threat.Four;
      let replyHashDelta = similarHashDelta;
      if (isCounterFour) replyHashDelta ^= this.hashOf(cell);
      else if (shortest) replyHashDelta = this.hashOf(cell) ^ this.hashOf(shortest.cell);
      this.budget.countNode();
      position.play(cell);
      const next = this.attack(effort, replyHashDelta);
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

  /**
   * Puts counter-fours last. They mostly just delay the loss, so the proofs found against the
   * blocks can be reused for them.
   */
  private blocksFirst(cells: readonly number[]): readonly number[] {
    if (cells.length < 2) return cells;
    const { position } = this;
    const isFour = (cell: number): number =>
      Number(position.threatAt(cell, position.side) >= Threat.Four);
    return rankByOrder(position, cells)
      .map(({ cell }) => cell)
      .sort((a, b) => isFour(a) - isFour(b));
  }

  private winningMoveFromSearch(): number {
    const { searchTable } = this;
    const slot = searchTable.probe(this.position);
    const isWin =
      slot >= 0 &&
      searchTable.score(slot, 0) > Score.Decided &&
      searchTable.bound(slot) !== Bound.AtMost;
    return isWin ? searchTable.move(slot) : Layout.NoCell;
  }

  private hashOf(cell: number): number {
    return cell === Layout.NoCell ? 0 : STONE_HASHES[4 * cell + 2 * this.position.side];
  }
}

/**
 * The effort that an attacking move uses. A four that makes a further threat is free, and less
 * promising moves cost more, so that only later rounds try them.
 */
function costOf(threat: Threat, gap: number): number {
  if (threat >= Threat.FourAndClosedThree) return 0;
  return (threat >= Threat.Four || threat === Threat.DoubleThree ? 1 : 2) + Math.min(2, gap >> 9);
}
