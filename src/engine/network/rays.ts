/**
 * A ray runs from a move along half of one of its lines. How much a cell on it matters depends on
 * what lies between: a cell behind an opposing stone cannot join the move's attack.
 */
import { BLACK, WHITE } from '../../rules/board';
import { Side } from '../position/geometry';
import { LINE_REACH, RAYS } from './dimensions';
import type { Weights } from './weights';

/** Numbers a ray by its first three cells, the nearest first, as if Black were to move. */
export function rayOf(cells: readonly number[], mover: Side): number {
  const asForBlack = (cell: number): number =>
    mover === Side.White && (cell === BLACK || cell === WHITE) ? BLACK + WHITE - cell : cell;
  return cells.reduce((ray, cell, index) => ray | (asForBlack(cell) << (2 * index)), 0);
}

/**
 * The row of `Weights.rays` for the cell that has `between` cells between it and the move. Row 0 is
 * for the move's own cell, and then each distance has a row for whatever those cells can hold.
 */
export const rayRow = (ray: number, between: number): number =>
  1 + (4 ** between - 1) / 3 + (ray % 4 ** between);

/** Lays the weights out for the kernel, which reads a line's cells in the order of the board. */
export function rayTable({ rays }: Weights): number[] {
  const table: number[] = [];
  for (const mover of [Side.Black, Side.White]) {
    for (const shifts of [
      [4, 2, 0],
      [0, 2, 4],
    ]) {
      for (let bits = 0; bits < RAYS; bits++) {
        const ray = rayOf(
          shifts.map((shift) => (bits >> shift) & 3),
          mover,
        );
        for (let between = 0; between < LINE_REACH; between++)
          table.push(...rays[rayRow(ray, between)]);
      }
    }
  }
  return table;
}
