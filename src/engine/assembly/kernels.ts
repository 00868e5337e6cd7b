/** What the engine's WebAssembly module exports. `../kernels.ts` describes it to TypeScript. */
export { cellVectors, mixing, rowOfShapes, startFeatures } from './features';
export {
  hiddenLayer,
  logits,
  nearness,
  order,
  orderLayer,
  value,
  valueLayer,
  valueWeights,
} from './head';
export { moves, shapes } from './layout';
export { centreWeights, lineBiases, rayWeights } from './lines';
export { keyAt, lift, listOpenTwos, place, startShapes } from './shapes';
export { fourBits, fourRows, fourHashes, threatCounts, threats } from './threats';
