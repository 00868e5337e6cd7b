/**
 * Proves one side's win, and keeps it proved while a line is played out.
 *
 * Every search is limited in nodes and starts from empty tables, so all that a prover knows is in
 * `proofs`. Two provers that are asked the same questions therefore give the same answers, and that
 * is why an attempt at a puzzle needs no state on the server.
 */
import { Budget } from '../budget';
import type { Engine } from '../engine';
import { findFour } from '../position/forcing';
import { Layout } from '../position/geometry';
import { Threat } from '../position/threats';
import { type Proof, ProofTable } from '../proof-table';
import { Solver } from '../solver';
import { defencesOf, resistanceOf } from './defences';

const FOURS_NODES = 20_000;
/** What a search of fours costs before its first node, as a number of nodes. */
const FOURS_SETUP_NODES = 100;
const QUICK_NODES = 3000;
const DEEP_NODES = 60_000;
/** The nodes for each stage of proving a move that is not the known proof's. */
const MOVE_NODES = 200_000;
/**
 * Once a line has used this many nodes, such moves get only enough for a short win. That bounds the
 * work for someone who keeps the win for hundreds of moves and never takes it.
 */
const LINE_NODES = 2_000_000;
const LEAST_MOVE_NODES = 2000;

export const WIN_KINDS = ['vcf', 'vct'] as const;
export type WinKind = (typeof WIN_KINDS)[number];

export class PuzzleProver {
  private readonly proofs = new ProofTable();
  private nodes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly shouldStop: () => boolean,
  ) {}

  /** Proves a win for the side to move. What a quick proof finds, a deep one finds too, by the same line. */
  proveWin(effort: 'quick' | 'deep'): WinKind | null {
    if (this.proveByFours(FOURS_NODES)) return 'vcf';
    const isWon =
      this.solve('proveWin', QUICK_NODES, 0) ||
      (effort === 'deep' && this.solve('proveWin', DEEP_NODES, DEEP_NODES));
    return isWon ? 'vct' : null;
  }

  /** Plays the attacker's move, unless it is illegal, and says whether the game is now won or provably will be. */
  attack(cell: number): 'won' | 'winning' | 'unproved' {
    const { position } = this.engine;
    // A pass cannot win, because the defender would draw by passing too.
    if (!position.isLegal(cell)) return 'unproved';
    const isFive = position.threatAt(cell, position.side) === Threat.Five;
    const isKnown = this.recall()?.cell === cell;
    position.play(cell);
    if (isFive) return 'won';
    const isAffordable = isKnown || this.nodes < LINE_NODES;
    return this.proveLoss(isAffordable ? MOVE_NODES : LEAST_MOVE_NODES) ? 'winning' : 'unproved';
  }

  /** The defence that holds out longest, after an `attack` that is winning. */
  stubbornestDefence(): number {
    const { position } = this.engine;
    const rated = defencesOf(position).map((cell) => {
      position.play(cell);
      const resistance = resistanceOf(position, this.recall());
      position.undo();
      return { cell, resistance };
    });
    return rated.reduce((best, next) => (next.resistance > best.resistance ? next : best)).cell;
  }

  /** Plays a proved win out against the most stubborn defence, and gives both sides' moves up to the five. */
  playOut(): number[] | null {
    const line: number[] = [];
    for (;;) {
      // A defence that loses at once is in no proof, so its refutation is looked for here.
      const proof = this.recall() ?? (this.proveWin('deep') && this.recall());
      if (!proof) return null;
      const outcome = this.attack(proof.cell);
      line.push(proof.cell);
      if (outcome !== 'winning') return outcome === 'won' ? line : null;
      const defence = this.stubbornestDefence();
      this.engine.position.play(defence);
      line.push(defence);
    }
  }

  /** Whether the side to move loses whatever it does. */
  private proveLoss(nodes: number): boolean {
    const { position } = this.engine;
    if (position.count(position.side, Threat.Five) > 0 || position.emptyCount === 0) return false;

    // The solver misses long wins by fours, and its lines are not the shortest, so fours come first.
    const lastNode = this.nodes + nodes;
    const mayShorten = this.nodes < LINE_NODES;
    let isProved = true;
    for (const cell of defencesOf(position)) {
      position.play(cell);
      if (this.nodes < lastNode && (mayShorten || !this.recall()))
        this.proveByFours(Math.min(FOURS_NODES, lastNode - this.nodes));
      isProved &&= this.recall() !== null;
      position.undo();
    }
    if (isProved) return true;
    if (this.findFours(QUICK_NODES)) return false;
    return this.solve('proveLoss', nodes >> 3, 0) || this.solve('proveLoss', nodes, nodes);
  }

  /** The solver plays only threats, unless a search of `searchNodes` shows it a quiet move that wins. */
  private solve(goal: 'proveWin' | 'proveLoss', nodes: number, searchNodes: number): boolean {
    const { engine, shouldStop } = this;
    engine.forget();
    if (searchNodes > 0) this.nodes += engine.search({ nodes: searchNodes, shouldStop }).nodes;
    const budget = new Budget({ nodes, shouldStop });
    const line = new Solver(engine.position, engine.table, budget, { proofs: this.proofs })[goal]();
    this.nodes += budget.nodes;
    return line !== null;
  }

  private proveByFours(nodes: number): boolean {
    const line = this.findFours(nodes);
    if (line && line.length <= (this.recall()?.plies ?? Infinity))
      this.proofs.addLine(this.engine.position, line);
    return line !== null;
  }

  private findFours(nodes: number): readonly number[] | null {
    const { fours } = this.engine;
    fours.forget();
    const found = fours.solve({ nodes, shouldStop: this.shouldStop });
    this.nodes += FOURS_SETUP_NODES + found.nodes;
    return found.line;
  }

  /** The known win for the side to move. */
  private recall(): Proof | null {
    const { position } = this.engine;
    const five = findFour(position, position.side, Threat.Five);
    if (five !== Layout.NoCell) return { cell: five, plies: 1, next: null };
    return this.proofs.get(position) ?? null;
  }
}
