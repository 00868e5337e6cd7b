/** The two layers that make the table of cell vectors. A batch works out only the rows that it uses, once each. */
import { CELL_HIDDEN, CELL_INPUTS, CELL_ROWS, WIDTH } from '../../../src/engine/network/dimensions';
import { backThroughAll, Layer, reluAll } from './layer';

/** The rows of a side without fouls, and then those of Black in Renju. */
const ROWS = 2 * CELL_ROWS;
/** A row holds its vector, then that vector's errors, and then the hidden layer that made it. */
export const ROW_ERRORS = 4 * WIDTH;
const HIDDEN = 2 * ROW_ERRORS;
const ROW = HIDDEN + 4 * CELL_HIDDEN;

export const cellInputs = memory.data(4 * ROWS * CELL_INPUTS, 64);
const table = memory.data(ROWS * ROW, 64);
const isMade = memory.data(ROWS);
const hiddenErrors = memory.data(4 * CELL_HIDDEN, 64);

const hiddenLayer = new Layer(CELL_INPUTS, CELL_HIDDEN);
const vectorLayer = new Layer(CELL_HIDDEN, WIDTH);
export const cellHidden = hiddenLayer.weights;
export const cellVector = vectorLayer.weights;

export function vectorOf(row: i32): usize {
  if (!load<bool>(isMade + row) && row % CELL_ROWS !== 0) make(row);
  return table + row * ROW;
}

function make(row: i32): void {
  const at = table + row * ROW;
  hiddenLayer.forward(cellInputs + 4 * row * CELL_INPUTS, at + HIDDEN);
  reluAll(at + HIDDEN, CELL_HIDDEN);
  vectorLayer.forward(at + HIDDEN, at);
  memory.fill(at + ROW_ERRORS, 0, 4 * WIDTH);
  store<bool>(isMade + row, true);
}

/** Passes the batch's errors back to the two layers, and forgets the rows. */
export function backward(): void {
  for (let row = 0; row < ROWS; row++) {
    if (!load<bool>(isMade + row)) continue;
    const at = table + row * ROW;
    memory.fill(hiddenErrors, 0, 4 * CELL_HIDDEN);
    vectorLayer.backward(at + HIDDEN, at + ROW_ERRORS, hiddenErrors);
    backThroughAll(at + HIDDEN, hiddenErrors, CELL_HIDDEN);
    hiddenLayer.backward(cellInputs + 4 * row * CELL_INPUTS, hiddenErrors, 0);
  }
  memory.fill(isMade, 0, ROWS);
}
