/** Gomocup's numbers for the rule sets, which engines and record files both use. */
import type { RuleName } from './rule-set';

export const RULE_CODES: Readonly<Record<RuleName, number>> = {
  freestyle: 0,
  standard: 1,
  renju: 4,
  caro: 9,
};

/** The code is a set of bits. Yixin's programs send 2 for Renju. */
export function parseRuleCode(code: number): RuleName {
  if (code & 8) return 'caro';
  if (code & 4 || code === 2) return 'renju';
  return code & 1 ? 'standard' : 'freestyle';
}
