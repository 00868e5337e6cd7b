/** The engine's inner loops, which the build compiles from `assembly/`. Each board has its own instance. */
import kernelBytes from './generated/kernels.json';
import type { Side } from './position/geometry';
import type { ShapeTable } from './position/shapes';
import { compile, type Exported } from './webassembly';

export type Part =
  | 'shapes'
  | 'moves'
  | 'threats'
  | 'threatCounts'
  | 'fourBits'
  | 'fourRows'
  | 'fourHashes'
  | 'logits'
  | 'rowOfShapes'
  | 'cellVectors'
  | 'mixing'
  | 'rayWeights'
  | 'centreWeights'
  | 'lineBiases'
  | 'hiddenLayer'
  | 'valueLayer'
  | 'valueWeights'
  | 'orderLayer'
  | 'nearness';

export interface Kernels extends Exported<Part> {
  readonly startShapes: (size: number, reach: number) => void;
  readonly place: (cell: number, side: Side) => void;
  readonly lift: (cell: number, side: Side) => void;
  readonly keyAt: (cell: number, direction: number) => number;
  readonly listOpenTwos: () => number;
  readonly startFeatures: (size: number) => void;
  readonly value: (side: Side, flags: number) => number;
  readonly order: (side: Side, flags: number, count: number, last: number, own: number) => number;
}

const instantiate = compile<Kernels>(kernelBytes);

export const newKernels = (table: ShapeTable): Kernels =>
  instantiate({ shapes: { bothShapes: (key: number) => table.bothShapes(key) } });
