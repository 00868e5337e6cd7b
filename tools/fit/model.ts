/** Logistic regression for the values, and softmax regression for the move order. */
import { seededRandom } from '../../src/engine/random';
import type { WeightSet } from '../../src/engine/weights';
import type { Weights } from '../../src/engine/weights/features';
import { CellParameters, Parameters } from './parameters';
import { MOVE_FIELDS, type OrderSample, type Samples, type ValueSample } from './samples';

export type Logits = Record<keyof Weights, ArrayLike<number>>;

const BATCH = 256;
/** How many samples' worth of evidence the starting weights count for. */
const PRIOR_STRENGTH = { cellValue: 60, situation: 8, order: 3 };

export function fitSet(
  set: WeightSet,
  samples: Samples,
  start: Logits,
  epochs: number,
): { logits: Logits; report: string } {
  const [ownIsRestricted, otherIsRestricted] = [set === 'renjuBlack', set === 'renjuWhite'];
  const valuePull = PRIOR_STRENGTH.cellValue / samples.values.length;
  const orderPull = PRIOR_STRENGTH.order / samples.orders.length;
  const values = {
    ownValue: new CellParameters(start.ownValue, 0.1, valuePull, ownIsRestricted),
    otherValue: new CellParameters(start.otherValue, 0.1, valuePull, otherIsRestricted),
    situationValue: new Parameters(
      start.situationValue,
      1,
      PRIOR_STRENGTH.situation / samples.values.length,
    ),
  };
  const orders = {
    ownOrder: new CellParameters(start.ownOrder, 1, orderPull, ownIsRestricted),
    otherOrder: new CellParameters(start.otherOrder, 1, orderPull, otherIsRestricted),
    threatOrder: new Parameters(start.threatOrder, 2, orderPull),
    lastMoveOrder: new Parameters(start.lastMoveOrder, 1, orderPull),
    ownMoveOrder: new Parameters(start.ownMoveOrder, 1, orderPull),
  };

  function learnValue({ own, other, situation, target }: ValueSample): number {
    let logit = values.situationValue.values[situation];
    for (let at = 0; at < own.length; at += 2)
      logit += values.ownValue.total(own[at]) * own[at + 1];
    for (let at = 0; at < other.length; at += 2)
      logit += values.otherValue.total(other[at]) * other[at + 1];
    const error = 1 / (1 + Math.exp(-logit)) - target;
    values.situationValue.gradient[situation] += error;
    for (let at = 0; at < own.length; at += 2)
      values.ownValue.addSlope(own[at], error * own[at + 1]);
    for (let at = 0; at < other.length; at += 2)
      values.otherValue.addSlope(other[at], error * other[at + 1]);
    return Math.log1p(Math.exp(logit)) - target * logit;
  }

  const odds = new Float64Array(1024);
  function learnOrder({ candidates, played }: OrderSample): number {
    const { ownOrder, otherOrder, threatOrder, lastMoveOrder, ownMoveOrder } = orders;
    let total = 0;
    for (let move = 0, at = 0; at < candidates.length; move++, at += MOVE_FIELDS) {
      const shapes = ownOrder.total(candidates[at]) + otherOrder.total(candidates[at + 1]);
      const nearness =
        lastMoveOrder.values[candidates[at + 3]] + ownMoveOrder.values[candidates[at + 4]];
      total += odds[move] = Math.exp(shapes + threatOrder.values[candidates[at + 2]] + nearness);
    }
    for (let move = 0, at = 0; at < candidates.length; move++, at += MOVE_FIELDS) {
      const error = odds[move] / total - Number(move === played);
      ownOrder.addSlope(candidates[at], error);
      otherOrder.addSlope(candidates[at + 1], error);
      threatOrder.gradient[candidates[at + 2]] += error;
      lastMoveOrder.gradient[candidates[at + 3]] += error;
      ownMoveOrder.gradient[candidates[at + 4]] += error;
    }
    return -Math.log(odds[played] / total);
  }

  const valueLoss = descend(samples.values, Object.values(values), learnValue, 3 * epochs);
  const orderLoss = descend(samples.orders, Object.values(orders), learnOrder, epochs);
  const entries = Object.entries({ ...values, ...orders }).map(([name, { values }]) => [
    name,
    values,
  ]);
  return {
    logits: Object.fromEntries(entries) as Logits,
    report: `${samples.values.length} positions, training loss ${valueLoss.toFixed(4)} on values and ${orderLoss.toFixed(4)} on moves`,
  };
}

/** Gives the mean loss of the last epoch. */
function descend<Sample>(
  samples: readonly Sample[],
  parameters: readonly Parameters[],
  learn: (sample: Sample) => number,
  epochs: number,
): number {
  const random = seededRandom(1);
  const shuffled = samples
    .map((sample) => ({ sample, place: random() }))
    .sort((a, b) => a.place - b.place);
  let loss = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    loss = 0;
    for (let first = 0; first < shuffled.length; first += BATCH) {
      for (const { sample } of shuffled.slice(first, first + BATCH)) loss += learn(sample);
      const remaining = 1 - (epoch + first / shuffled.length) / epochs;
      for (const group of parameters) group.step(0.02 * remaining, BATCH);
    }
  }
  return loss / samples.length;
}
