/**
 * The engine's board. The kernels keep each empty cell's shapes and threats up to date move by move,
 * and nothing is allocated.
 */
import { EDGE, EMPTY, type Grid } from '../../rules/board';
import { forbiddenReasonAt } from '../../rules/forbidden';
import { type Kernels, newKernels, type Part } from '../kernels';
import { RULE_FLAGS } from '../network/inputs';
import { Network } from '../network/network';
import TRAINED from '../network/trained.json';
import type { Weights } from '../network/weights';
import { seededRandom } from '../random';
import { cellOf, Layout, Side, STEPS } from './geometry';
import type { Tables } from './tables';
import type { Threat } from './threats';

/** Every cell filled, with a pass before each stone. */
const MOST_MOVES = 2 * Layout.Cells;

const randomBits = seededRandom(1);
/**
 * Zobrist keys. A stone's two 32-bit words start at `4 * cell + 2 * side`, and the words at
 * `NoCell` stand for the side to move.
 */
export const STONE_HASHES = Int32Array.from(
  { length: 4 * Layout.Cells },
  () => randomBits() * 2 ** 32,
);

export class Position implements Grid {
  readonly steps = STEPS;
  readonly cells = new Uint8Array(Layout.Cells).fill(EDGE);
  /** Black's four shapes in the low half, White's in the high; 0 where a stone stands. */
  readonly shapes: Int32Array;
  /** Room for one list of cells, which the kernels can read and write. The next list overwrites it. */
  readonly moves: Int32Array;
  /** It reads `shapes`, and so follows the board unasked. */
  readonly network: Network;
  readonly ruleFlags: readonly number[];
  /**
   * The number of cells with each threat, indexed by `16 * side + threat`. Only the counts of
   * `Foul` and above are kept accurate.
   */
  private readonly threatCounts: Uint16Array;
  /** At `2 * row + side`, with rows from 0: a bit for each cell that makes a four or better. */
  readonly fourBits: Int32Array;
  /** At `side`: a bit for each row that has such a cell. */
  readonly fourRows: Int32Array;
  /** At `side`: a hash of those cells. */
  readonly fourHashes: Int32Array;

  side: Side = Side.Black;
  moveCount = 0;
  emptyCount = 0;
  hashLow = 0;
  hashHigh = 0;

  private readonly kernels: Kernels;
  private readonly threats: Uint8Array;
  private readonly played = new Int32Array(MOST_MOVES);

  constructor(
    readonly tables: Tables,
    readonly size: number,
    weights: Weights = TRAINED,
  ) {
    const kernels = (this.kernels = newKernels(tables.shapes));
    const { buffer } = kernels.memory;
    const words = (part: Part, length: number): Int32Array =>
      new Int32Array(buffer, kernels[part].value, length);
    this.shapes = words('shapes', Layout.Cells);
    this.moves = words('moves', Layout.Cells);
    this.fourBits = words('fourBits', 2 * size);
    this.fourRows = words('fourRows', 2);
    this.fourHashes = words('fourHashes', 2);
    this.threatCounts = new Uint16Array(buffer, kernels.threatCounts.value, 32);
    this.threats = new Uint8Array(buffer, kernels.threats.value, tables.threats.length);
    this.threats.set(tables.threats);
    kernels.startShapes(size, tables.shapes.reach);
    this.network = new Network(kernels, weights, size, tables.hasFouls);
    this.ruleFlags = RULE_FLAGS[tables.rules];
    this.emptyCount = size * size;
    for (let row = 1; row <= size; row++)
      this.cells.fill(EMPTY, cellOf({ row, col: 1 }), cellOf({ row, col: size + 1 }));
  }

  /** Plays an empty cell, or passes with `NoCell`. */
  play(cell: number): void {
    // The kernels check no bounds, so a wrong cell would spoil their memory unnoticed.
    if (cell !== Layout.NoCell && this.cells[cell] !== EMPTY)
      throw new RangeError('The cell is not empty.');
    this.played[this.moveCount++] = cell;
    if (cell !== Layout.NoCell) {
      this.flipStone(cell, this.side + 1, -1);
      this.kernels.place(cell, this.side);
    }
    this.passTurn();
  }

  undo(): void {
    if (this.moveCount === 0) throw new RangeError('There is no move to take back.');
    const cell = this.played[--this.moveCount];
    this.passTurn();
    if (cell === Layout.NoCell) return;
    this.flipStone(cell, EMPTY, 1);
    this.kernels.lift(cell, this.side);
  }

  /** The shape table's key for the cells around an empty one. */
  keyAt(cell: number, direction: number): number {
    return this.kernels.keyAt(cell, direction);
  }

  /** Writes to `moves` the cells that make an open two or better for either side, and gives their number. */
  listOpenTwos(): number {
    return this.kernels.listOpenTwos();
  }

  /** The cell played `movesAgo` before the last move, or `NoCell`. */
  lastMove(movesAgo: number): number {
    const index = this.moveCount - 1 - movesAgo;
    return index < 0 ? Layout.NoCell : this.played[index];
  }

  shapesAt(cell: number, side: Side): number {
    return (this.shapes[cell] >>> (side << 4)) & 0xffff;
  }

  threatAt(cell: number, side: Side): Threat {
    return this.threats[(side << 16) | this.shapesAt(cell, side)];
  }

  count(side: Side, threat: Threat): number {
    return this.threatCounts[(side << 4) | threat];
  }

  /** Whether `side` has a move that makes a four or better. */
  hasFours(side: Side): boolean {
    return this.fourRows[side] !== 0;
  }

  isRestricted(side: Side): boolean {
    return side === Side.Black && this.tables.hasFouls;
  }

  isForbidden(cell: number, side: Side): boolean {
    return (
      side === Side.Black &&
      this.tables.mayBeFoul[this.shapes[cell] & 0xffff] === 1 &&
      forbiddenReasonAt(this, cell) !== null
    );
  }

  isLegal(cell: number): boolean {
    return this.cells[cell] === 0 && !this.isForbidden(cell, this.side);
  }

  private passTurn(): void {
    this.side ^= 1;
    this.hashLow ^= STONE_HASHES[0];
    this.hashHigh ^= STONE_HASHES[1];
  }

  private flipStone(cell: number, content: number, emptyChange: number): void {
    this.cells[cell] = content;
    this.emptyCount += emptyChange;
    this.hashLow ^= STONE_HASHES[4 * cell + 2 * this.side];
    this.hashHigh ^= STONE_HASHES[4 * cell + 2 * this.side + 1];
  }
}
