import type { Position } from './position/position';

/**
 * A winning line as a linked list, which follows the longest defence tried and ends with the five.
 * `NoCell` is a pass.
 */
export interface Proof {
  readonly cell: number;
  readonly plies: number;
  readonly next: Proof | null;
}

const MAX_PROOFS = 400_000;

/** The positions in which the side to move has a proved win. */
export class ProofTable {
  private readonly byHashLow = new Map<number, { hashHigh: number; proof: Proof }>();

  get({ hashLow, hashHigh }: Position): Proof | undefined {
    const known = this.byHashLow.get(hashLow);
    return known?.hashHigh === hashHigh ? known.proof : undefined;
  }

  set({ hashLow, hashHigh }: Position, proof: Proof): void {
    if (this.byHashLow.size < MAX_PROOFS) this.byHashLow.set(hashLow, { hashHigh, proof });
  }

  /** The winning move in the position whose low hash word differs by `hashDelta`. It is only a hint. */
  similarMove({ hashLow }: Position, hashDelta: number): number | undefined {
    return this.byHashLow.get(hashLow ^ hashDelta)?.proof.cell;
  }

  /** Takes over a win that was proved earlier. `line` leads from `position` to the winner's five. */
  addLine(position: Position, line: readonly number[]): void {
    for (const cell of line.slice(0, -1)) position.play(cell);
    let next: Proof | null = null;
    for (let index = line.length - 1; index >= 0; index--) {
      next = { cell: line[index], plies: line.length - index, next };
      if (next.plies % 2 === 1) this.set(position, next);
      if (index > 0) position.undo();
    }
  }
}
