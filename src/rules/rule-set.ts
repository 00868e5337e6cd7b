import type { Color } from './color';

export const RULE_NAMES = ['freestyle', 'standard', 'renju', 'caro'] as const;
export type RuleName = (typeof RULE_NAMES)[number];

export const MIN_SIZE = 5;
export const MAX_SIZE = 26;
export const STANDARD_SIZE = 15;

/** The longest game: the largest board filled, with a pass before every stone. */
export const MAX_MOVES = 2 * MAX_SIZE * MAX_SIZE;

/** An unbroken row of one colour. */
export interface Run {
  readonly color: Color;
  readonly length: number;
  /** How many of its two ends touch an opposing stone. The edge is not a stone. */
  readonly blockedEnds: number;
}

export interface RuleSet {
  readonly summary: string;
  readonly wins: (run: Run) => boolean;
  readonly hasForbiddenPoints: boolean;
  /** How many moves must be on the board before anyone may pass. */
  readonly movesBeforePass: number;
  readonly onlySize: number | null;
}

const unrestricted = { hasForbiddenPoints: false, movesBeforePass: 0, onlySize: null };

export const RULE_SETS: Readonly<Record<RuleName, RuleSet>> = {
  freestyle: {
    ...unrestricted,
    summary: 'Five or more in a row wins.',
    wins: ({ length }) => length >= 5,
  },
  standard: {
    ...unrestricted,
    summary: 'Exactly five wins. Six or more is legal and does nothing.',
    wins: ({ length }) => length === 5,
  },
  renju: {
    summary:
      'Black wins with exactly five and may not make an overline, a double four or a double three. White wins with five or more.',
    wins: ({ color, length }) => (color === 'black' ? length === 5 : length >= 5),
    hasForbiddenPoints: true,
    movesBeforePass: 3,
    onlySize: STANDARD_SIZE,
  },
  caro: {
    ...unrestricted,
    summary: 'Exactly five wins, unless opposing stones stand at both ends.',
    wins: ({ length, blockedEnds }) => length === 5 && blockedEnds < 2,
  },
};
