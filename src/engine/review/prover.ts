/**
 * The solver as a review uses it. Real games are won with quiet moves as well as threats, so wherever
 * the solver runs out of ideas, the search suggests the attacker's move. All the proofs for one move
 * of the game share their results.
 */
import { Budget, type Limits } from '../budget';
import type { Engine, MoveList } from '../engine';
import { ProofTable } from '../proof-table';
import { Solver } from '../solver';

export type NodeLimits = Limits & { readonly nodes: number };

export class Prover {
  private readonly proofs = new ProofTable();
  private readonly budget: Budget;

  /** `limits` are for all the proofs together. */
  constructor(
    private readonly engine: Engine,
    limits: NodeLimits,
  ) {
    this.budget = new Budget(limits);
  }

  addLine(moves: MoveList, line: readonly number[]): void {
    this.engine.setUp(moves);
    this.proofs.addLine(this.engine.position, line);
  }

  proveWin(moves: MoveList): number[] | null {
    return this.solverAt(moves).proveWin();
  }

  proveLoss(moves: MoveList): number[] | null {
    return this.solverAt(moves).proveLoss();
  }

  private solverAt(moves: MoveList): Solver {
    const { engine, budget, proofs } = this;
    engine.setUp(moves);
    return new Solver(engine.position, engine.table, budget, { proofs, guide: engine });
  }
}
