/**
 * The engine's board. Each empty cell's shapes and threats are kept up to date move by move: a
 * stone touches only the cells on its four lines, and nothing is allocated.
 */
import { EDGE, EMPTY, type Grid } from '../../rules/board';
import { forbiddenReasonAt } from '../../rules/forbidden';
import { RULE_FLAGS } from '../network/inputs';
import { Network } from '../network/network';
import TRAINED from '../network/trained.json';
import type { Weights } from '../network/weights';
import { seededRandom } from '../random';
import {
  cellOf,
  Layout,
  LINE_COUNT,
  lineThrough,
  lowestBit,
  placeInLine,
  Side,
  STEPS,
} from './geometry';
import { type Tables } from './tables';
import { Threat } from './threats';

const enum Limit {
  /** Every cell filled, with a pass before each stone. */
  Moves = 2 * Layout.Cells,
  ChangesPerMove = 44,
}

/** What `undo` restores for each move. */
const enum Saved {
  Cell,
  ShapeUndoLength,
  ThreatUndoLength,
  Count,
}

const COUNTED_THREATS = Threat.Foul | Threat.Four;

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
  /** At `2 * line + side`: a bit for each stone, and for each cell off the board. */
  private readonly lines = new Int32Array(2 * LINE_COUNT).fill(-1);
  /** Black's four shapes in the low half, White's in the high; 0 where a stone stands. */
  readonly shapes: Int32Array;
  /** It shares `shapes`, and so follows the board unasked. */
  readonly network: Network;
  readonly ruleFlags: readonly number[];
  /**
   * The number of cells with each threat, indexed by `16 * side + threat`. Only the counts of
   * `Foul` and above are kept accurate.
   */
  private readonly threatCounts = new Int32Array(32);
  /** At `2 * row + side`: a bit for each cell that makes a four or better. */
  readonly fourBits = new Int32Array(2 * Layout.Rows);
  /** At `side`: a bit for each board row that has such a cell. */
  readonly fourRows = new Int32Array(2);

  side: Side = Side.Black;
  moveCount = 0;
  emptyCount = 0;
  hashLow = 0;
  hashHigh = 0;

  private readonly threats: Uint8Array;
  private readonly knownShapes: Uint8Array;
  private readonly saved = new Int32Array(Limit.Moves * Saved.Count);
  /** Pairs of a cell and its shapes before a change. */
  private readonly shapeUndoLog = new Int32Array(Layout.Cells * Limit.ChangesPerMove * 2);
  private shapeUndoLength = 0;
  /** Each change of a counted threat: cell, side, old threat and new, in one word. */
  private readonly threatUndoLog = new Int32Array(this.shapeUndoLog.length);
  private threatUndoLength = 0;

  constructor(
    readonly tables: Tables,
    readonly size: number,
    weights: Weights = TRAINED,
  ) {
    this.network = new Network(weights, tables.hasFouls);
    this.shapes = this.network.shapes;
    this.ruleFlags = RULE_FLAGS[tables.rules];
    this.threats = tables.threats;
    this.knownShapes = tables.shapes.known;
    const board = Array.from({ length: size * size }, (_, index) =>
      cellOf({ row: 1 + Math.floor(index / size), col: 1 + (index % size) }),
    );
    for (const cell of board) {
      this.cells[cell] = EMPTY;
      this.flipBits(cell, Side.Black);
      this.flipBits(cell, Side.White);
    }
    for (const cell of board) {
      for (let direction = 0; direction < 4; direction++) this.updateShapesOnLine(cell, direction);
      this.shapeUndoLength = 0;
    }
    this.emptyCount = board.length;
    this.network.start(size);
  }

  /** Plays an empty cell, or passes with `NoCell`. */
  play(cell: number): void {
    const { saved } = this;
    const frame = this.moveCount++ * Saved.Count;
    saved[frame + Saved.Cell] = cell;
    saved[frame + Saved.ShapeUndoLength] = this.shapeUndoLength;
    saved[frame + Saved.ThreatUndoLength] = this.threatUndoLength;
    if (cell !== Layout.NoCell) {
      this.flipStone(cell, this.side + 1, -1);

      for (let direction = 0; direction < 4; direction++) this.updateShapesOnLine(cell, direction);
    }
    this.passTurn();
  }

  undo(): void {
    const { saved, shapeUndoLog, shapes } = this;
    const frame = --this.moveCount * Saved.Count;
    const cell = saved[frame + Saved.Cell];
    this.passTurn();
    if (cell === Layout.NoCell) return;
    this.flipStone(cell, EMPTY, 1);
    const shapeUndoLength = saved[frame + Saved.ShapeUndoLength];
    for (let at = this.shapeUndoLength - 2; at >= shapeUndoLength; at -= 2)
      shapes[shapeUndoLog[at]] = shapeUndoLog[at + 1];
    this.shapeUndoLength = shapeUndoLength;
    while (this.threatUndoLength > saved[frame + Saved.ThreatUndoLength]) {
      const change = this.threatUndoLog[--this.threatUndoLength];
      this.updateThreatCounts(change >> 9, (change >> 8) & 1, change & 15, (change >> 4) & 15);
    }
  }

  /** The shape table's key for the cells around an empty one. */
  keyAt(cell: number, direction: number): number {
    const { reach, width } = this.tables.shapes;
    const line = 2 * lineThrough(cell, direction);
    return keyOf(
      this.lines[line],
      this.lines[line + 1],
      placeInLine(cell, direction) - reach,
      width,
    );
  }

  /** The cell played `movesAgo` before the last move, or `NoCell`. */
  lastMove(movesAgo: number): number {
    const index = this.moveCount - 1 - movesAgo;
    return index < 0 ? Layout.NoCell : this.saved[index * Saved.Count + Saved.Cell];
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
    this.flipBits(cell, this.side);
  }

  private flipBits(cell: number, side: Side): void {
    for (let direction = 0; direction < 4; direction++) {
      this.lines[2 * lineThrough(cell, direction) + side] ^= 1 << placeInLine(cell, direction);
    }
  }

  /**
   * Recomputes, in one direction, the shapes of `cell` and of the empty cells near it. The engine
   * spends most time here, and rewriting unchanged shapes is faster than checking whether they
   * changed.
   */
  private updateShapesOnLine(cell: number, direction: number): void {
    const { shapes, knownShapes, threats, shapeUndoLog } = this;
    const { reach, width } = this.tables.shapes;
    const line = 2 * lineThrough(cell, direction);
    const black = this.lines[line];
    const white = this.lines[line + 1];
    const first = placeInLine(cell, direction) - reach;
    const step = STEPS[direction];
    const shift = direction << 2;
    let { shapeUndoLength } = this;
    let todo = (~((black | white) >> first) & ((1 << width) - 1)) | (1 << reach);
    for (; todo !== 0; todo &= todo - 1) {
      const offset = lowestBit(todo) - reach;
      const key = keyOf(black, white, first + offset, width);
      const known = knownShapes[key];
      const both = known === 0 ? this.tables.shapes.bothShapes(key) | 0 : known - 1;
      const near = (cell + Math.imul(offset, step)) | 0;
      const before = shapes[near];
      const after = (before & ~(0xf000f << shift)) | (((both & 15) | ((both >> 4) << 16)) << shift);
      shapes[near] = after;
      shapeUndoLog[shapeUndoLength] = near;
      shapeUndoLog[shapeUndoLength + 1] = before;
      shapeUndoLength = (shapeUndoLength + 2) | 0;

      const oldBlack = threats[before & 0xffff];
      const newBlack = threats[after & 0xffff];
      const oldWhite = threats[0x10000 | (before >>> 16)];
      const newWhite = threats[0x10000 | (after >>> 16)];
      if (((oldBlack | newBlack | oldWhite | newWhite) & COUNTED_THREATS) !== 0) {
        this.noteThreat(near, Side.Black, oldBlack, newBlack);
        this.noteThreat(near, Side.White, oldWhite, newWhite);
      }
    }
    this.shapeUndoLength = shapeUndoLength;
  }

  private noteThreat(cell: number, side: Side, before: Threat, after: Threat): void {
    if (before === after) return;
    this.threatUndoLog[this.threatUndoLength++] = (cell << 9) | (side << 8) | (before << 4) | after;
    this.updateThreatCounts(cell, side, before, after);
  }

  private updateThreatCounts(cell: number, side: Side, before: Threat, after: Threat): void {
    this.threatCounts[(side << 4) | before]--;
    this.threatCounts[(side << 4) | after]++;
    if (((before ^ after) & Threat.Four) === 0) return;
    const row = cell >> 5;
    const rowBit = 1 << (row - Layout.Rim);
    const bits = (this.fourBits[2 * row + side] ^= 1 << (cell & 31));
    this.fourRows[side] = bits === 0 ? this.fourRows[side] & ~rowBit : this.fourRows[side] | rowBit;
  }
}

/**
 * The shift is signed so that positions past bit 31 copy that bit, and so read as off the board.
 */
function keyOf(black: number, white: number, first: number, width: number): number {
  const mask = (1 << width) - 1;
  return ((black >> first) & mask) | (((white >> first) & mask) << width);
}
