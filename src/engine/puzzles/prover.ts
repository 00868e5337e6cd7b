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
/**
 * Where a quick search by threats finds no win, these searches follow in turn. The longest has as many
 * nodes as the review's proofs, so that a win which the review calls missed can be proved again.
 */
const FURTHER_NODES = { quick: [], deep: [300_000], deepest: [300_000, 1_200_000] } as const;
export type Effort = keyof typeof FURTHER_NODES;
/** The nodes for proving that a move of the attacker's own choice keeps the win. */
const MOVE_NODES = 600_000;
/**
 * Once a line has used this many nodes, such moves get only enough for a short win. That bounds the
 * work for someone who keeps the win for hundreds of moves and never takes it.
 */
const LINE_NODES = 3_000_000;
const LEAST_MOVE_NODES = 2000;

export const WIN_KINDS = ['vcf', 'vct'] as const;
export type WinKind = (typeof WIN_KINDS)[number];

export class PuzzleProver {
  private readonly proofs = new ProofTable();
  private nodes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly shouldStop: () => boolean,
    private readonly lineNodes = LINE_NODES,
  ) {}

  /** Proves a win for the side to move. What one effort finds, a greater one finds too, by the same line. */
  proveWin(effort: Effort): WinKind | null {
    if (this.proveByFours(FOURS_NODES)) return 'vcf';
    const isWon =
      this.solve('proveWin', QUICK_NODES, 'threats') ||
      FURTHER_NODES[effort].some((nodes) => this.solve('proveWin', nodes, 'any moves'));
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
    const isAffordable = isKnown || this.nodes < this.lineNodes;
    return this.proveLoss(isAffordable ? MOVE_NODES : LEAST_MOVE_NODES) ? 'winning' : 'unproved';
  }

  /** The defence that holds out longest, after an `attack` that is winning. */
  stubbornestDefence(): number {
    const { position } = this.engine;
    const rated = this.afterEachDefence(() => resistanceOf(position, this.recall()));
    return rated.reduce((best, next) => (next.value > best.value ? next : best)).cell;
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
    const mayShorten = this.nodes < this.lineNodes;
    const refutesAll = (prepare = (): void => {}): boolean =>
      this.afterEachDefence(() => {
        prepare();
        return this.recall();
      }).every(({ value }) => value !== null);
    const tryFours = (): void => {
      if (this.nodes < lastNode && (mayShorten || !this.recall()))
        this.proveByFours(Math.min(FOURS_NODES, lastNode - this.nodes));
    };
    if (refutesAll(tryFours)) return true;
    if (this.findFours(QUICK_NODES)) return false;
    const isProved =
      this.solve('proveLoss', nodes >> 4, 'threats') || this.solve('proveLoss', nodes, 'any moves');
    // A proof that the table had no room for could not be played out.
    return isProved && refutesAll();
  }

  private afterEachDefence<Value>(look: () => Value): { cell: number; value: Value }[] {
    const { position } = this.engine;
    return defencesOf(position).map((cell) => {
      position.play(cell);
      const value = look();
      position.undo();
      return { cell, value };
    });
  }

  /** By itself the solver attacks with threats. For any other move it needs the search's suggestion. */
  private solve(
    goal: 'proveWin' | 'proveLoss',
    nodes: number,
    attacks: 'threats' | 'any moves',
  ): boolean {
    const { engine, proofs, shouldStop } = this;
    const { position, table } = engine;
    const budget = new Budget({ nodes, shouldStop });
    engine.forget();
    const guide = attacks === 'any moves' ? engine : undefined;
    const line = new Solver(position, table, budget, { proofs, guide })[goal]();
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
