/** One board's copy of the network, which runs in WebAssembly. `docs/network.md` describes its layers. */
import type { Kernels, Part } from '../kernels';
import { Layout } from '../position/geometry';
import { ROW_OF_SHAPES } from '../position/shape-sets';
import { NEARNESS } from './inputs';
import { rayTable } from './rays';
import { cellVectorsOf, type Layer, type Weights } from './weights';

/** Logits have `HEAD_BITS` bits after the binary point. */
export class Network {
  /** The logit of the mover's chance of winning. */
  readonly value: Kernels['value'];
  /** Fills `logits` for the first `count` of `Position.moves`, and gives the highest. */
  readonly order: Kernels['order'];
  readonly logits: Int32Array;

  /** `kernels` must hold the empty board. */
  constructor(kernels: Kernels, weights: Weights, size: number, hasFouls: boolean) {
    const { buffer } = kernels.memory;
    const at = (part: Part): Int16Array => new Int16Array(buffer, kernels[part].value);
    const black = cellVectorsOf(weights, hasFouls);
    at('cellVectors').set(black);
    at('cellVectors').set(cellVectorsOf(weights, false), black.length);
    at('rowOfShapes').set(ROW_OF_SHAPES);
    at('mixing').set(weights.mixing.flat());
    at('rayWeights').set(rayTable(weights));
    at('centreWeights').set(weights.rays[0]);
    at('lineBiases').set(weights.lineBiases.flat());
    at('hiddenLayer').set(inReadingOrder(weights.hidden));
    at('valueLayer').set(inReadingOrder(weights.value));
    at('valueWeights').set(weights.valueWeights[0]);
    at('orderLayer').set(inReadingOrder(weights.order));
    weights.nearness.forEach((logits, movesAgo) =>
      at('nearness').set(
        NEARNESS.map((kind) => logits[kind]),
        movesAgo * NEARNESS.length,
      ),
    );
    this.value = kernels.value;
    this.order = kernels.order;
    this.logits = new Int32Array(buffer, kernels.logits.value, Layout.Cells);
    kernels.startFeatures(size);
  }
}

/** Lays a layer out for the kernel `dense`. */
function inReadingOrder(layer: Layer): number[] {
  const biases = layer[layer.length - 1];
  const numbers: number[] = [];
  for (let first = 0; first < biases.length; first += 16) {
    for (let input = 0; input < layer.length - 1; input += 2) {
      for (let output = first; output < first + 16; output++)
        numbers.push(layer[input][output], layer[input + 1][output]);
    }
    numbers.push(...biases.slice(first, first + 16));
  }
  return numbers;
}
