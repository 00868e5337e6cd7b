/** What the visitor chose for a new game, and the request that it makes. */
import type { Catalogue, NewClock, NewGame, NewPlayer, Opening, Rules } from '../api/types';
import { load, save } from '../storage';

export interface Choices {
  mode: 'computer' | 'friend' | 'board';
  name: string;
  side: 'black' | 'random' | 'white';
  level: number;
  /** Empty for the built-in one. */
  engine: string;
  rules: Rules;
  opening: Opening;
  size: number;
  /** A key of `CLOCKS`, `none` or `own`. */
  clock: string;
  minutes: number;
  increment: number;
  moveLimit: number;
  takebacks: boolean;
  forbiddenLoses: boolean;
  listed: boolean;
}

const DEFAULTS: Choices = {
  mode: 'computer',
  name: '',
  side: 'black',
  level: 3,
  engine: '',
  rules: 'freestyle',
  opening: 'free',
  size: 15,
  clock: 'none',
  minutes: 15,
  increment: 10,
  moveLimit: 0,
  takebacks: true,
  forbiddenLoses: false,
  listed: false,
};

const clockOf = (minutes: number, increment: number, moveLimit = 0): NewClock => ({
  initialMs: Math.round(minutes * 60_000) || null,
  incrementMs: increment * 1000 || null,
  perMoveMs: moveLimit * 1000 || null,
});

export const CLOCKS: Readonly<Record<string, NewClock>> = {
  bullet: clockOf(1, 1),
  blitz: clockOf(3, 2),
  rapid: clockOf(10, 5),
  slow: clockOf(30, 30),
  perMove: clockOf(0, 0, 30),
};

export const loadChoices = (): Choices => ({ ...DEFAULTS, ...load<Partial<Choices>>('choices') });

export const saveChoices = (choices: Choices): void => save('choices', choices);

export interface Scope {
  readonly rules: Catalogue['rules'][number];
  readonly opening: Catalogue['openings'][number];
  readonly openings: Catalogue['openings'];
  readonly minSize: number;
  readonly maxSize: number;
  readonly size: number;
  readonly engine: string | null;
}

/** The nearest thing to the choices that this server offers, and the openings and sizes that go with it. */
export function scopeOf(choices: Choices, catalogue: Catalogue): Scope {
  const rules = catalogue.rules.find(({ name }) => name === choices.rules) ?? catalogue.rules[0];
  const openings = catalogue.openings.filter(({ name }) => rules.openings.includes(name));
  const opening = openings.find(({ name }) => name === choices.opening) ?? openings[0];
  const minSize = Math.max(rules.minSize, opening.minSize);
  const maxSize = Math.min(rules.maxSize, opening.maxSize);
  const size = Math.max(minSize, Math.min(maxSize, choices.size));
  const engine = catalogue.engines.find((name) => name === choices.engine) ?? null;
  return { rules, opening, openings, minSize, maxSize, size, engine };
}

export function requestOf(choices: Choices, catalogue: Catalogue): NewGame {
  const { rules, opening, size, engine } = scopeOf(choices, catalogue);
  const { mode, level, side, minutes, increment, moveLimit } = choices;
  const settings: NewGame = {
    rules: rules.name,
    opening: opening.name,
    size,
    clock: choices.clock === 'own' ? clockOf(minutes, increment, moveLimit) : CLOCKS[choices.clock],
    takebacks: choices.takebacks,
    onForbidden: rules.hasForbiddenPoints && choices.forbiddenLoses ? 'lose' : 'reject',
  };
  if (mode === 'board') return settings;

  const visitor: NewPlayer = { name: choices.name.trim() || null };
  const opponent: NewPlayer =
    mode === 'friend' ? { vacant: true } : { computer: { level, engine } };
  const startsFirst = side === 'random' ? Math.random() < 0.5 : side === 'black';
  return {
    ...settings,
    player1: startsFirst ? visitor : opponent,
    player2: startsFirst ? opponent : visitor,
    access: 'tokens',
    visibility: mode === 'friend' && !choices.listed ? 'unlisted' : 'public',
  };
}
