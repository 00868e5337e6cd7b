/**
 * An opening protocol is a list of steps. A game holds the steps still to come: the first says
 * what is due and from whom, and taking it leaves the rest.
 */
import type { Color } from '../../rules/color';
import type { RuleName } from '../../rules/rule-set';
import type { Zone } from '../../rules/zone';
import type { Seat } from '../seat';

/** A seat, a colour's present holder, or the seat that did not take the step before. */
export type Actor = Seat | Color | 'other';

export type Task = { readonly by: Actor } & (
  | { readonly action: 'move'; readonly zone: Zone | null }
  | { readonly action: 'declare'; readonly most: number }
  | { readonly action: 'offer'; readonly count: number | 'declared' }
  | { readonly action: 'choose_color' | 'place_two' | 'select' }
);

/** One way to go on: a task, and the steps that follow it. */
export type Branch = readonly [Task, ...OpeningStep[]];
export type OpeningStep = Task | { readonly either: readonly Branch[] };

export interface Protocol {
  readonly summary: string;
  readonly rules: readonly RuleName[];
  readonly onlySize: number | null;
  readonly steps: readonly OpeningStep[];
}

export const place = (by: Actor, zone: Zone | null = null): Task => ({ action: 'move', by, zone });
export const chooseColor = (by: Actor): Task => ({ action: 'choose_color', by });
export const placeTwo = (by: Actor): Task => ({ action: 'place_two', by });
export const declare = (by: Actor, most: number): Task => ({ action: 'declare', by, most });

/** One seat picks among branches, by taking the first task of one. */
export const either = (...branches: Branch[]): OpeningStep => ({ either: branches });

export const offerFifths = (count: number | 'declared'): Branch => [
  { action: 'offer', by: 'black', count },
  { action: 'select', by: 'white' },
];

export const NAMED_OPENING: readonly OpeningStep[] = [1, 3, 5].map((inside) =>
  place('player1', { inside }),
);
export const THREE_STONES: readonly OpeningStep[] = [
  place('player1'),
  place('player1'),
  place('player1'),
];

export const FOR_RENJU = { rules: ['renju'], onlySize: null } as const;
export const FOR_GOMOKU = { rules: ['freestyle', 'standard', 'caro'], onlySize: null } as const;

/** The ways to go on from here; none once the protocol is over. */
export function branchesOf(steps: readonly OpeningStep[]): Branch[] {
  if (steps.length === 0) return [];
  const [step, ...rest] = steps;
  return 'either' in step ? step.either.map((branch) => [...branch, ...rest]) : [[step, ...rest]];
}
