/** The network in plain integers, worked out afresh for the whole board, with none of its kernels. */
import { NEARNESS } from '../../src/engine/network/inputs';
import { cellVectorsOf } from '../../src/engine/network/weights';
import { cellOf, Layout, STEPS } from '../../src/engine/position/geometry';
import { ROW_OF_SHAPES } from '../../src/engine/position/shape-sets';
import { allPoints } from '../rules/positions';

const [CHANNELS, MIXED, LINE] = [16, 8, 8];
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const saturate = (value) => clamp(value, -32768, 32767);
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** Each cell's vector from the point of view of `side`. */
function viewOf(position, weights, side) {
  const rowOf = (cell, owner) => {
    const start = 2 * CHANNELS * ROW_OF_SHAPES[position.shapesAt(cell, owner)];
    return cellVectorsOf(weights, position.isRestricted(owner)).subarray(start);
  };
  return (cell) => {
    const [own, other] = [rowOf(cell, side), rowOf(cell, 1 - side)];
    return upTo(CHANNELS).map((at) => clamp(own[at] + other[CHANNELS + at], 0, 255));
  };
}

function mixed(vectors, { mixing }, { row, col }) {
  const sums = mixing[3].slice();
  for (const rows of [-1, 0, 1]) {
    for (const cols of [-1, 0, 1]) {
      const vector = vectors.get(cellOf({ row: row + rows, col: col + cols }));
      const weights = mixing[Math.abs(rows) + Math.abs(cols)];
      for (const at of vector ? upTo(MIXED) : []) sums[at] += weights[at] * vector[at];
    }
  }
  return sums.map((sum) => Math.max(0, sum) >> 5);
}

/** By cell, with the view of `side` first. */
function featuresOf(position, weights, side) {
  const points = allPoints(position.size);
  const views = [side, 1 - side]
    .map((viewer) => viewOf(position, weights, viewer))
    .map((view) => new Map(points.map(cellOf).map((cell) => [cell, view(cell)])));
  const featuresAt = (point) => [
    ...views.flatMap((vectors) => vectors.get(cellOf(point))),
    ...views.flatMap((vectors) => mixed(vectors, weights, point)),
  ];
  return new Map(points.map((point) => [cellOf(point), featuresAt(point)]));
}

const saturatedSum = (a, b) => a.map((value, at) => saturate(value + b[at]));

/** The sums of the outputs of the cell's four lines, and then their highest. */
function lineFeatures(position, features, { rays, lineBiases }, cell) {
  const { side, cells } = position;
  const weighed = (other, row) =>
    rays[row].map((weight, at) => weight * (features.get(other)?.[CHANNELS - LINE + at] ?? 0));
  function alongRay(step) {
    const [a, b, c] = [1, 2, 3]
      .map((distance) => cells[cell + distance * step])
      .map((stone) => [0, 1 + side, 2 - side, 3].indexOf(stone));
    const rows = [1, 2 + a, 6 + a + 4 * b, 22 + a + 4 * b + 16 * c];
    const terms = rows.map((row, between) => weighed(cell + (between + 1) * step, row));
    return saturatedSum(saturatedSum(terms[0], terms[1]), saturatedSum(terms[2], terms[3]));
  }
  const lines = STEPS.map((step, direction) => {
    const shape = (owner) => (position.shapesAt(cell, owner) >> (4 * direction)) & 15;
    const own = saturatedSum(weighed(cell, 0), lineBiases[shape(side) + 16 * shape(1 - side)]);
    const sums = saturatedSum(own, saturatedSum(alongRay(-step), alongRay(step)));
    return sums.map((sum) => Math.max(0, sum) >> 5);
  });
  return [
    ...upTo(LINE).map((at) => lines.reduce((sum, line) => sum + line[at], 0)),
    ...upTo(LINE).map((at) => Math.max(...lines.map((line) => line[at]))),
  ];
}

const sumsOf = (features) =>
  [...features.values()].reduce((sums, cell) => sums.map((sum, at) => sum + cell[at]));

const dense = (layer, inputs) =>
  layer.at(-1).map((bias, output) => {
    const weights = inputs.map((_, input) => layer[input][output]);
    return saturate(saturate(dot(inputs, weights) >> 10) + bias);
  });

const relu = (values) => values.map((value) => Math.max(0, value));

/** The logits of the value, and of each of `cells`. `empty` is the same board with no stones. */
export function referenceLogits(position, empty, weights, flags, cells) {
  const features = featuresOf(position, weights, position.side);
  const emptySums = sumsOf(featuresOf(empty, weights, position.side));
  const inputs = [
    ...sumsOf(features).map((sum, at) => saturate((sum - emptySums[at]) >> 1)),
    ...upTo(16).map((bit) => ((flags >> bit) & 1) << 10),
  ];
  const hidden = relu(dense(weights.hidden, inputs));
  const orderWeights = dense(weights.order, hidden);
  return {
    value: dot(relu(dense(weights.value, hidden)), weights.valueWeights[0]) >> 10,
    order: cells.map((cell) => {
      const all = [...features.get(cell), ...lineFeatures(position, features, weights, cell)];
      const [last, own] = weights.nearness.map(
        (logits, ago) => logits[NEARNESS[Layout.Cells + cell - position.lastMove(ago)]],
      );
      return (dot(all, orderWeights) >> 7) + last + own;
    }),
  };
}
