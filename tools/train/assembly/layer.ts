/** Weights that learn, in 32-bit floats, and the vector arithmetic for them. */

const CAPACITY = 32768;
/** A weight's gradient, and Adam's two averages of it, lie at these distances from the weight. */
export const GRADIENT = 4 * CAPACITY;
const MEAN = 2 * GRADIENT;
const SQUARE = 3 * GRADIENT;

const firstWeight = memory.data(4 * GRADIENT, 64);
let endOfWeights = firstWeight;

export function newWeights(count: i32): usize {
  endOfWeights += 4 * count;
  return endOfWeights - 4 * count;
}

/** Here and below, `count` is a multiple of 8. */
export function addScaled(to: usize, from: usize, factor: f32, count: i32): void {
  const factors = f32x4.splat(factor);
  for (const end = to + 4 * count; to < end; to += 32, from += 32) {
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(factors, v128.load(from))));
    v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(factors, v128.load(from, 16))), 16);
  }
}

export function dot(a: usize, b: usize, count: i32): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (const end = a + 4 * count; a < end; a += 32, b += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(a), v128.load(b)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(a, 16), v128.load(b, 16)));
  }
  const four = f32x4.add(even, odd);
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

/**
 * The share of a negative input that a ReLU lets through. A unit that is negative for every position
 * would otherwise get no gradient, and stay useless. Training lowers it to the engine's 0.
 */
let leak = f32x4.splat(0);

export function setLeak(share: f32): void {
  leak = f32x4.splat(share);
}

export function relu(inputs: v128): v128 {
  return f32x4.pmax(inputs, f32x4.mul(inputs, leak));
}

export function reluErrors(outputs: v128, errors: v128): v128 {
  return v128.bitselect(errors, f32x4.mul(errors, leak), f32x4.gt(outputs, f32x4.splat(0)));
}

export function reluAll(at: usize, count: i32): void {
  for (const end = at + 4 * count; at < end; at += 16) v128.store(at, relu(v128.load(at)));
}

export function backThroughAll(outputs: usize, errors: usize, count: i32): void {
  for (let at = 0; at < 4 * count; at += 16)
    v128.store(errors + at, reluErrors(v128.load(outputs + at), v128.load(errors + at)));
}

export class Layer {
  /** A row for each input, and then the biases. */
  readonly weights: usize;

  constructor(
    readonly inputs: i32,
    readonly outputs: i32,
  ) {
    this.weights = newWeights((inputs + 1) * outputs);
  }

  forward(from: usize, to: usize): void {
    memory.copy(to, this.row(this.inputs), 4 * this.outputs);
    for (let input = 0; input < this.inputs; input++) {
      const value = load<f32>(from + 4 * input);
      if (value !== 0) addScaled(to, this.row(input), value, this.outputs);
    }
  }

  /**
   * Adds to the weights' gradients, and to the inputs' unless `inputErrors` is 0. An input that is 0
   * is skipped, since the ReLU that made it would stop its error anyway.
   */
  backward(from: usize, errors: usize, inputErrors: usize): void {
    addScaled(this.row(this.inputs) + GRADIENT, errors, 1, this.outputs);
    for (let input = 0; input < this.inputs; input++) {
      const value = load<f32>(from + 4 * input);
      if (value === 0) continue;
      addScaled(this.row(input) + GRADIENT, errors, value, this.outputs);
      if (inputErrors !== 0)
        addTo(inputErrors + 4 * input, dot(this.row(input), errors, this.outputs));
    }
  }

  private row(input: i32): usize {
    return this.weights + 4 * input * this.outputs;
  }
}

export function addTo(at: usize, amount: f32): void {
  store<f32>(at, load<f32>(at) + amount);
}

export function addVector(at: usize, amounts: v128): void {
  v128.store(at, f32x4.add(v128.load(at), amounts));
}

/** One step of Adam with weight decay. It needs no correction of its start, because the rate starts at 0. */
export function descend(rate: f32, decay: f32): void {
  for (let at = firstWeight; at < endOfWeights; at += 4) {
    // The tiny amount keeps an unused weight's averages above the denormal floats, which are slow.
    const gradient = load<f32>(at + GRADIENT) + 1e-12;
    const mean: f32 = 0.9 * load<f32>(at + MEAN) + 0.1 * gradient;
    const square: f32 = 0.995 * load<f32>(at + SQUARE) + 0.005 * gradient * gradient;
    const weight = load<f32>(at);
    store<f32>(at, weight - rate * (mean / (sqrt<f32>(square) + 1e-6) + decay * weight));
    store<f32>(at + GRADIENT, 0);
    store<f32>(at + MEAN, mean);
    store<f32>(at + SQUARE, square);
  }
}

export function forgetGradients(): void {
  memory.fill(firstWeight + GRADIENT, 0, GRADIENT);
}
