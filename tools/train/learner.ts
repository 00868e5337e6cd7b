/** The network while it learns: its floats live in WebAssembly, and this fills and reads them. */
import * as size from '../../src/engine/network/dimensions';
import { cellInputs } from '../../src/engine/network/inputs';
import { compile, type Exported } from '../../src/engine/webassembly';
import type { Weights } from '../../src/engine/network/weights';
import type { Random } from '../../src/engine/random';
import { NEARNESS_COLUMNS } from './sample-layout';
import { emptyBoardRows, type Sample } from './samples';

export const LEARNER_SOURCE = 'tools/train/assembly/learner.ts';

type LayerName = keyof Weights;

interface Kernels extends Exported<
  LayerName | 'cellInputs' | 'emptyBoards' | 'sample' | 'results'
> {
  readonly startBatch: () => void;
  readonly learn: (orderShare: number) => void;
  readonly endBatch: () => void;
  readonly descend: (rate: number, decay: number) => void;
  readonly setLeak: (share: number) => void;
  readonly forgetGradients: () => void;
}

/** The weights start at random within `spread` of 0. */
const LAYERS: Record<LayerName, { rows: number; columns: number; spread: number }> = {
  cellHidden: { rows: size.CELL_INPUTS + 1, columns: size.CELL_HIDDEN, spread: 0.2 },
  cellVector: { rows: size.CELL_HIDDEN + 1, columns: size.WIDTH, spread: 0.1 },
  mixing: { rows: size.MIX_ROWS, columns: size.MIXED_CHANNELS, spread: 0.2 },
  rays: { rows: size.RAY_ROWS, columns: size.LINE_CHANNELS, spread: 0.1 },
  lineBiases: { rows: size.SHAPE_PAIRS, columns: size.LINE_CHANNELS, spread: 0.05 },
  hidden: { rows: size.HEAD_INPUTS + 1, columns: size.HIDDEN, spread: 0.2 },
  value: { rows: size.HIDDEN + 1, columns: size.VALUE_HIDDEN, spread: 0.2 },
  valueWeights: { rows: 1, columns: size.VALUE_HIDDEN, spread: 0.3 },
  order: { rows: size.HIDDEN + 1, columns: size.MOVE_FEATURES, spread: 0.1 },
  nearness: { rows: 2, columns: NEARNESS_COLUMNS, spread: 0 },
};
const LAYER_NAMES = Object.keys(LAYERS) as LayerName[];

/** How much the order's loss counts beside the value's, which varies far less. */
const ORDER_SHARE = 0.08;
const WEIGHT_DECAY = 0.01;
/** A larger weight, times a cell's channel, would overflow the engine's 16 bits. */
const LARGEST_RAY = 2 ** (15 - size.MIX_BITS) / (size.CELL_LIMIT + 1);

/** Mean cross-entropies. */
export interface Loss {
  readonly value: number;
  readonly order: number;
}

export class Learner {
  private readonly kernels: Kernels;
  private readonly sample: Uint16Array;
  private readonly results: Float32Array;

  /** `bytes` are `LEARNER_SOURCE`, assembled. */
  constructor(bytes: Uint8Array, random: Random) {
    const kernels = (this.kernels = compile<Kernels>(bytes)());
    const { buffer } = kernels.memory;
    this.sample = new Uint16Array(buffer, kernels.sample.value);
    this.results = new Float32Array(buffer, kernels.results.value);
    new Uint16Array(buffer, kernels.emptyBoards.value).set(emptyBoardRows());
    const inputs = new Float32Array(buffer, kernels.cellInputs.value);
    for (let row = 0; row < 2 * size.CELL_ROWS; row++) {
      for (const input of cellInputs(row % size.CELL_ROWS, row >= size.CELL_ROWS))
        inputs[row * size.CELL_INPUTS + input] = 1;
    }
    for (const name of LAYER_NAMES) {
      for (const row of this.rowsOf(name))
        row.set(row.map(() => (2 * random() - 1) * LAYERS[name].spread));
    }
    // At first each cell passes itself on, so that no channel starts dead.
    this.rowsOf('mixing')[0].fill(1);
    this.rowsOf('cellVector')[size.CELL_HIDDEN].fill(0.1);
  }

  /** Takes one step on a batch, and gives its loss before the step. */
  learn(batch: readonly Sample[], rate: number, leak = 0): Loss {
    this.kernels.setLeak(leak);
    const loss = this.addGradients(batch);
    this.kernels.descend(rate, WEIGHT_DECAY);
    return loss;
  }

  measure(samples: readonly Sample[]): Loss {
    const loss = this.addGradients(samples);
    this.kernels.forgetGradients();
    return loss;
  }

  private addGradients(batch: readonly Sample[]): Loss {
    const { kernels, results } = this;
    let [value, order, ordered] = [0, 0, 0];
    kernels.startBatch();
    for (const sample of batch) {
      this.sample.set(sample);
      kernels.learn(ORDER_SHARE);
      value += results[0];
      order += results[1];
      ordered += Number(results[1] > 0);
    }
    kernels.endBatch();
    return { value: value / batch.length, order: order / Math.max(1, ordered) };
  }

  /** The logit of the value of the latest sample. */
  get latestLogit(): number {
    return this.results[2];
  }

  quantise(): Weights {
    // This brings the mixing weights within their limit.
    this.kernels.startBatch();
    for (const row of this.rowsOf('rays'))
      row.set(row.map((weight) => Math.max(-LARGEST_RAY, Math.min(LARGEST_RAY, weight))));
    const bitsOf = (name: LayerName, row: number): number => {
      const isBias = name === 'lineBiases' || (name === 'mixing' && row === size.MIX_ROWS - 1);
      if (isBias) return size.MIX_BITS + size.CELL_BITS;
      return name === 'mixing' || name === 'rays' ? size.MIX_BITS : size.HEAD_BITS;
    };
    const layers = LAYER_NAMES.map((name) => [
      name,
      this.rowsOf(name).map((weights, row) =>
        Array.from(weights, (weight) => Math.round(weight * 2 ** bitsOf(name, row))),
      ),
    ]);
    return Object.fromEntries(layers) as Weights;
  }

  private rowsOf(name: LayerName): Float32Array[] {
    const { rows, columns } = LAYERS[name];
    const all = new Float32Array(this.kernels.memory.buffer, this.kernels[name].value);
    return Array.from({ length: rows }, (_, row) =>
      all.subarray(row * columns, (row + 1) * columns),
    );
  }
}
