/** One board's copy of the network, which runs in WebAssembly. `docs/network.md` describes its layers. */
import kernelBytes from '../generated/kernels.json';
import { Layout, type Side } from '../position/geometry';
import { ROW_OF_SHAPES } from '../position/shape-sets';
import { CELL_FEATURES } from './dimensions';
import { compile, type Exported } from './webassembly';
import { cellVectorsOf, type Layer, type Weights } from './weights';

type Part =
  | 'shapes'
  | 'moves'
  | 'sums'
  | 'rowOfShapes'
  | 'cellVectors'
  | 'mixing'
  | 'hiddenLayer'
  | 'valueLayer'
  | 'valueWeights'
  | 'orderLayer';

interface Kernels extends Exported<Part> {
  readonly reset: (size: number) => void;
  readonly catchUp: () => void;
  readonly value: (side: Side, flags: number) => number;
  readonly order: (side: Side, flags: number, count: number) => void;
}

const instantiate = compile<Kernels>(kernelBytes);

export class Network {
  /** The board that the network reads, laid out as `Position.shapes`. */
  readonly shapes: Int32Array;
  /** The cells for `order`, which replaces each with its logit. */
  readonly moves: Int32Array;
  /** Logits have `HEAD_BITS` bits after the binary point. */
  readonly value: Kernels['value'];
  readonly order: Kernels['order'];
  readonly lastMoveLogits: Int32Array;
  readonly ownMoveLogits: Int32Array;
  private readonly kernels = instantiate();

  constructor(weights: Weights, hasFouls: boolean) {
    const { kernels } = this;
    const { buffer } = kernels.memory;
    const at = (part: Part): Int16Array => new Int16Array(buffer, kernels[part].value);
    const black = cellVectorsOf(weights, hasFouls);
    at('cellVectors').set(black);
    at('cellVectors').set(cellVectorsOf(weights, false), black.length);
    at('rowOfShapes').set(ROW_OF_SHAPES);
    at('mixing').set(weights.mixing.flat());
    at('hiddenLayer').set(inReadingOrder(weights.hidden));
    at('valueLayer').set(inReadingOrder(weights.value));
    at('valueWeights').set(weights.valueWeights[0]);
    at('orderLayer').set(inReadingOrder(weights.order));
    this.shapes = new Int32Array(buffer, kernels.shapes.value, Layout.Cells);
    this.moves = new Int32Array(buffer, kernels.moves.value, Layout.Cells);
    this.value = kernels.value;
    this.order = kernels.order;
    this.lastMoveLogits = Int32Array.from(weights.nearness[0]);
    this.ownMoveLogits = Int32Array.from(weights.nearness[1]);
  }

  /**
   * Call it once `shapes` holds the empty board. The head reads how far the sums have moved from
   * those of that board, so that one network serves every size.
   */
  start(size: number): void {
    const { kernels } = this;
    kernels.reset(size);
    kernels.catchUp();
    new Int32Array(kernels.memory.buffer, kernels.sums.value, CELL_FEATURES).fill(0);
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
