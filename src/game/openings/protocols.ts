import { RULE_NAMES } from '../../rules/rule-set';
import { longPro, pro } from './pro';
import { rif } from './rif';
import { soosyrv8 } from './soosyrv8';
import type { Protocol } from './steps';
import { swap, swap2 } from './swap';
import { taraguchi10 } from './taraguchi10';
import { yamaguchi } from './yamaguchi';

const free: Protocol = {
  summary: 'Black starts anywhere.',
  rules: RULE_NAMES,
  onlySize: null,
  steps: [],
};

/** Stored games are replayed through these steps: a changed protocol needs a new name. */
export const PROTOCOLS = {
  free,
  rif,
  yamaguchi,
  soosyrv8,
  taraguchi10,
  swap,
  swap2,
  pro,
  long_pro: longPro,
};

export type Opening = keyof typeof PROTOCOLS;
export const OPENINGS = Object.keys(PROTOCOLS) as Opening[];
