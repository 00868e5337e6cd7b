/** The network in plain integers, worked out afresh for the whole board, with none of its kernels. */
import { cellVectorsOf } from '../../src/engine/network/weights';
import { cellOf } from '../../src/engine/position/geometry';
import { ROW_OF_SHAPES } from '../../src/engine/position/shape-sets';
import { allPoints } from '../rules/positions';

const [CHANNELS, MIXED] = [16, 8];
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
    order: cells.map((cell) => dot(features.get(cell), orderWeights) >> 7),
  };
}
