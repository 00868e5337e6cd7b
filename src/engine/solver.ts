/**
 * Proves forced wins. The attacker plays fours and threes (VCF, VCT), or any move with which the
 * search saw a win. Hints only choose the attacker's moves: the defender is given every move that
 * does not lose at once, counter-fours and the pass included, so a result is a proof.
 */
import type { Budget, Limits } from './budget';
import type { Engine } from './engine';
import { foursLast, hopelessMove, legalCells, listedCells, rankByOrder } from './moves';
import { findFour } from './position/forcing';
import { Layout, otherSide } from './position/geometry';
import { type Position, STONE_HASHES } from './position/position';
import { Threat } from './position/threats';
import { type Proof, ProofTable } from './proof-table';
import { Score } from './score';
import { type Line, type SearchResult, sensibleCells } from './search/root';
import { Bound, type Transpositions } from './search/transpositions';

export interface SolverOptions {
  /** Lets several solvers build on each other's results. */
  readonly proofs?: ProofTable;
  /**
   * The engine that owns the solver's position. Its search suggests the attacker's moves, which lets
   * the solver follow quiet moves to any depth.
   */
  readonly guide?: Engine;
}

/**
 * The solver deepens in rounds. A round's effort limits the total `costOf` the attacker's moves in
 * one line.
 */
const MAX_EFFORT = 40;
/** Stands in place of an effort where the solver may ask for suggestions. */
const GUIDED = MAX_EFFORT + 1;
const SUGGESTION_NODES = 50_000;
/** As a last resort, a position that the search rates this highly gets a longer search. */
const HOPEFUL_SCORE = 400;
const LAST_SUGGESTION_NODES = 200_000;
/** A quiet move has a whole board of replies to refute, so threats get this many nodes before it. */
const NODES_BEFORE_QUIET_MOVE = 3000;
/** The search prunes some wins away. Where its suggestions fail, the solver gets this many nodes. */
const NODES_AFTER_SUGGESTIONS = 50_000;
const LONGEST_LINE = 120;
const FAILURE_SLOTS = 1 << 18;

export class Solver {
  private readonly proofs: ProofTable;
  private readonly guide: Engine | undefined;
  /**
   * Positions in which no win was found, as pairs: the high hash word, and the effort that was
   * tried plus one.
   */
  private readonly failures = new Int32Array(2 * FAILURE_SLOTS);
  private readonly rootMoveCount: number;
  private lackedEffort = false;
  /** Limits on the current attempt to do without suggestions. */
  private nodeCeiling = Infinity;
  private allowsQuietMoves = true;

  constructor(
    private readonly position: Position,
    private readonly searchTable: Transpositions,
    private readonly budget: Budget,
    { proofs = new ProofTable(), guide }: SolverOptions = {},
  ) {
    this.proofs = proofs;
    this.guide = guide;
    this.rootMoveCount = position.moveCount;
  }

  /** A line in which the side to move wins by force, or null if none was found. */
  proveWin(): number[] | null {
    return this.prove((effort) => this.attack(effort, 0));
  }

  /** A line in which the side to move loses whatever it does, or null. */
  proveLoss(): number[] | null {
    return this.prove((effort) => this.defend(effort, 0, true));
  }

  private prove(prove: (effort: number) => Proof | null): number[] | null {
    const proof = this.guide ? prove(GUIDED) : this.deepen(prove);
    const line: number[] = [];
    for (let node = proof; node; node = node.next) line.push(node.cell);
    return proof && line;
  }

  private deepen(prove: (effort: number) => Proof | null): Proof | null {
    for (let effort = 0; effort <= MAX_EFFORT && !this.isOutOfNodes(); effort++) {
      this.lackedEffort = false;
      const proof = prove(effort);
      if (proof || !this.lackedEffort) return proof;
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
    if (this.isOutOfNodes() || position.moveCount - this.rootMoveCount > LONGEST_LINE) return null;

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
    if (effort === GUIDED) return this.trySuggestions(similarHashDelta);
    const hints = [
      findFour(position, side, Threat.OpenFour),
      this.proofs.similarMove(position, similarHashDelta),
      this.winningMoveFromSearch(),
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

  /** Tries the ways to find a win from the cheapest to the most expensive. */
  private trySuggestions(similarHashDelta: number): Proof | null {
    const { position } = this;
    const unaided = (effort: number): Proof | null => this.tryAttacks(effort, similarHashDelta);
    const deepening = (): Proof | null => this.deepen(unaided);
    const failed: number[] = [];
    let lastScore = 0;
    const suggested = (nodes: number): Proof | null => {
      const line = this.suggestion(failed, nodes);
      lastScore = line?.score ?? 0;
      if (!line || line.score <= Score.Decided) return null;
      failed.push(line.cell);
      const isQuiet = position.threatAt(line.cell, position.side) < Threat.Three;
      return (
        (isQuiet ? this.within(NODES_BEFORE_QUIET_MOVE, false, deepening) : null) ??
        this.attackWith(line.cell, GUIDED, similarHashDelta, true)
      );
    };
    return (
      this.within(Infinity, false, () => unaided(0)) ??
      suggested(SUGGESTION_NODES) ??
      (failed.length > 0 ? suggested(SUGGESTION_NODES) : null) ??
      this.within(NODES_AFTER_SUGGESTIONS, true, deepening) ??
      (lastScore > HOPEFUL_SCORE ? suggested(LAST_SUGGESTION_NODES) : null)
    );
  }

  /** The search's best move, other than those that have `failed`. */
  private suggestion(failed: readonly number[], nodes: number): Line | undefined {
    const { guide, budget, position } = this;
    if (!guide || budget.isSpent) return undefined;
    const among = sensibleCells(position).filter((cell) => !failed.includes(cell));
    const search = (limits: Limits): SearchResult =>
      guide.search({ ...limits, among, confirmations: 1 });
    return budget.spendOn(nodes, search).lines.at(0);
  }

  /** Makes an attempt that needs no suggestions, under limits of its own. */
  private within(
    nodes: number,
    allowsQuietMoves: boolean,
    prove: () => Proof | null,
  ): Proof | null {
    this.nodeCeiling = this.budget.nodes + nodes;
    this.allowsQuietMoves = allowsQuietMoves;
    const proof = prove();
    this.nodeCeiling = Infinity;
    this.allowsQuietMoves = true;
    return proof;
  }

  private isOutOfNodes(): boolean {
    return this.budget.isSpent || this.budget.nodes > this.nodeCeiling;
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
        answers.length > 0 ? foursLast(position, answers) : [hopelessMove(position)],
        effort,
        similarHashDelta,
      );
    }
    // The defender faces no immediate threat, so every legal move must be refuted. That is
    // expensive, and is tried only if passing loses or the attacking move came from a hint. Most
    // replies lose as the pass does, so its proof should come first.
    if (!this.allowsQuietMoves) return null;
    const startsWithPass =
      effort === GUIDED || this.refuteAll([Layout.NoCell], 0, similarHashDelta) !== null;
    if (!startsWithPass && !isHinted) return null;
    const replies = foursLast(position, legalCells(position));
    return this.refuteAll(
      startsWithPass ? [Layout.NoCell, ...replies] : [...replies, Layout.NoCell],
      effort,
      similarHashDelta,
    );
  }

  /** Counter-fours should come last in `replies`, so that the proofs against the blocks can be reused. */
  private refuteAll(
    replies: readonly number[],
    effort: number,
    similarHashDelta: number,
  ): Proof | null {
    const { position } = this;
    let longest: Proof | null = null;
    // Earlier replies whose proofs may fit later ones: the pass or else the quickest loss, and the
    // latest reply that the first did not fit.
    let model: Proof | null = null;
    let latestMisfit: number | null = null;
    for (const cell of replies) {
      const isCounterFour = position.threatAt(cell, position.side) >= Threat.Four;
      const hash = this.hashOf(cell);
      // A counter-four and its block change little, so their model is the position without them.
      let replyHashDelta = similarHashDelta;
      if (isCounterFour) replyHashDelta = hash ^ (model ? 0 : similarHashDelta);
      else if (model) replyHashDelta = hash ^ this.hashOf(model.cell);
      const misfitHashDelta = latestMisfit === null ? null : hash ^ this.hashOf(latestMisfit);
      this.budget.countNode();
      position.play(cell);
      if (!isCounterFour && this.proofs.similarMove(position, similarHashDelta))
        replyHashDelta = similarHashDelta;
      let next: Proof | null = null;
      if (effort === GUIDED && !isCounterFour) {
        next = this.within(Infinity, false, () => this.attack(0, replyHashDelta));
        if (!next) latestMisfit = cell;
        replyHashDelta = misfitHashDelta ?? replyHashDelta;
      }
      next ??= this.attack(effort, replyHashDelta);
      position.undo();
      if (!next) return null;
      const proof = { cell, plies: next.plies + 1, next };
      if (!isCounterFour && (!model || (model.cell !== Layout.NoCell && proof.plies < model.plies)))
        model = proof;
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
    return listedCells(this.position).filter(isWanted).reverse();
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
