import type { RuleName } from '../../rules/rule-set';
import type { WeightsBySide } from '../position/tables';
import type { Weights } from './features';
import fitted from './fitted.json';

export const WEIGHT_SETS = ['freestyle', 'standard', 'renjuBlack', 'renjuWhite'] as const;
export type WeightSet = (typeof WEIGHT_SETS)[number];
export type AllWeights = Readonly<Record<WeightSet, Weights>>;

/** Written by `npm run fit`. */
export const FITTED: AllWeights = fitted;

/**
 * The weight sets for Black to move and for White to move. Caro has none of its own, and uses those
 * of the most similar rules.
 */
export const SETS_OF: Readonly<Record<RuleName, readonly [WeightSet, WeightSet]>> = {
  freestyle: ['freestyle', 'freestyle'],
  standard: ['standard', 'standard'],
  renju: ['renjuBlack', 'renjuWhite'],
  caro: ['standard', 'standard'],
};

export const weightsFor = (rules: RuleName, all: AllWeights): WeightsBySide => [
  all[SETS_OF[rules][0]],
  all[SETS_OF[rules][1]],
];
