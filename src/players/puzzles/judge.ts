/** Judges an attempt at a puzzle. It runs in a worker thread. */
import type { MoveList } from '../../engine/engine';
import { cellOfMove } from '../../engine/position/geometry';
import { PuzzleProver } from '../../engine/puzzles/prover';
import type { RuleName } from '../../rules/rule-set';
import { engineFor } from '../engines';
import { nameCell } from '../stones';

export interface AttemptJob {
  readonly rules: RuleName;
  readonly size: number;
  /** The game's moves, up to the puzzle's position. */
  readonly moves: MoveList;
  /** Legal moves from there, which end with one of the attacker's. None to give up. */
  readonly line: MoveList;
}

export interface Verdict {
  readonly status: 'continue' | 'solved' | 'failed';
  readonly reply: string | null;
  readonly solution: readonly string[] | null;
  /** How many moves of the attempt come before the solution. */
  readonly solutionAfter: number | null;
}

const BLANK = { reply: null, solution: null, solutionAfter: null };

/**
 * The defender's moves are taken as they were sent, but each of the attacker's must keep the win, so
 * a feeble defence does not make up for a wrong move. Gives null if the puzzle's own win cannot be
 * proved, as may happen to one that an older engine found.
 */
export function judgeAttempt(job: AttemptJob, shouldStop: () => boolean): Verdict | null {
  const { rules, size, moves, line } = job;
  const engine = engineFor(rules, size);
  engine.setUp(moves);
  const prover = new PuzzleProver(engine, shouldStop);
  if (!prover.proveWin('deepest')) return null;

  for (let ply = 0; ply < line.length; ply += 2) {
    const outcome = prover.attack(cellOfMove(line[ply]));
    if (outcome === 'won') return { ...BLANK, status: 'solved' };
    // The failed search has changed what the prover knows. Starting again gives a solution that a
    // later attempt is sure to prove.
    if (outcome === 'unproved')
      return judgeAttempt({ ...job, line: line.slice(0, ply) }, shouldStop);
    if (ply === line.length - 1)
      return { ...BLANK, status: 'continue', reply: nameCell(prover.stubbornestDefence(), size) };
    engine.position.play(cellOfMove(line[ply + 1]));
  }
  const solution = prover.playOut()?.map((cell) => nameCell(cell, size));
  return solution ? { ...BLANK, status: 'failed', solution, solutionAfter: line.length } : null;
}
