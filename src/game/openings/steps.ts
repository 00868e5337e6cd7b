/**
 * An opening protocol is a list of steps. A game holds the steps that are still to come. The first
 * says who must do what next, and it is removed once that is done.
 */
import type { Color } from '../../rules/color';
import type { RuleName } from '../../rules/rule-set';
import type { Zone } from '../../rules/zone';
import type { Seat } from '../seat';

/**
 * Who takes a step: a seat, whoever has a colour at that time, or the seat that did not take the
 * step before.
 */
export type Actor = Seat | Color | 'other';

export type Task = { readonly by: Actor } & (
  | { readonly action: 'move'; readonly zone: Zone | null }
  | { readonly action: 'declare'; readonly maxCount: number }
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
export const declare = (by: Actor, maxCount: number): Task => ({ action: 'declare', by, maxCount });

/** A choice between branches. The seat chooses one by doing its first task. */
export const either = (...branches: Branch[]): OpeningStep => ({ either: branches });

export const offerFifths = (count: number | 'declared'): Branch => [
  { action: 'offer', by: 'black', count },
  { action: 'select', by: 'white' },
];

/** The first three stones of a Renju opening: in the centre, then within 3x3, then within 5x5. */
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

/** Whether the seats may end up with each other's colours. */
export const canSwap = (steps: readonly OpeningStep[]): boolean =>
  steps.some((step) =>
    'either' in step ? step.either.some(canSwap) : step.action === 'choose_color',
  );

/** The branches that can be taken next. There are none once the protocol is over. */
export function branchesOf(steps: readonly OpeningStep[]): Branch[] {
  if (steps.length === 0) return [];
  const [step, ...rest] = steps;
  return 'either' in step ? step.either.map((branch) => [...branch, ...rest]) : [[step, ...rest]];
}
