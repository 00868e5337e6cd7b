/** What the visitor chose for a new game, and the request that it makes. */
import { session } from '../api/session';
import type {
  Catalogue,
  NewClock,
  NewGame,
  NewPairing,
  NewPlayer,
  Opening,
  Rules,
} from '../api/types';
import { load, save } from '../storage';

export interface Choices {
  /** `anyone` is a pairing, which needs an account. */
  mode: 'computer' | 'friend' | 'anyone' | 'board';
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
  rated: boolean;
  /** The games are a tournament's. The visitor does not play them, and so needs no account to have them rated. */
  readonly ofTournament?: true;
}

/** The choices whose values have this type. */
export type Keys<Value> = {
  [Key in keyof Choices]-?: Choices[Key] extends Value ? Key : never;
}[keyof Choices];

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
  rated: false,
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
  readonly mode: Choices['mode'];
  readonly canBeRated: boolean;
  readonly rated: boolean;
  readonly clock: string;
  readonly rules: Catalogue['rules'][number];
  readonly opening: Catalogue['openings'][number];
  readonly openings: Catalogue['openings'];
  readonly minSize: number;
  readonly maxSize: number;
  readonly size: number;
  readonly engine: string | null;
}

/** The nearest thing to the choices that this server offers this visitor, and the openings and sizes that go with it. */
export function scopeOf(choices: Choices, catalogue: Catalogue): Scope {
  const rules = catalogue.rules.find(({ name }) => name === choices.rules) ?? catalogue.rules[0];
  const openings = catalogue.openings.filter(({ name }) => rules.openings.includes(name));
  const opening = openings.find(({ name }) => name === choices.opening) ?? openings[0];
  const mode = choices.mode === 'anyone' && !session ? 'friend' : choices.mode;
  const canBeRated =
    choices.ofTournament ?? (session !== null && (mode === 'friend' || mode === 'anyone'));
  const rated = canBeRated && choices.rated;
  const clock = rated && choices.clock === 'none' ? 'rapid' : choices.clock;
  const minSize = Math.max(
    rules.minSize,
    opening.minSize,
    rated ? catalogue.limits.minRatedSize : 0,
  );
  const maxSize = Math.min(rules.maxSize, opening.maxSize);
  const size = Math.max(minSize, Math.min(maxSize, choices.size));
  const engine = catalogue.engines.find((name) => name === choices.engine) ?? null;
  return {
    mode,
    canBeRated,
    rated,
    clock,
    rules,
    opening,
    openings,
    minSize,
    maxSize,
    size,
    engine,
  };
}

/** The settings that two players must share to be paired. */
export function pairingOf(choices: Choices, catalogue: Catalogue): NewPairing {
  const { rules, opening, size, clock, rated } = scopeOf(choices, catalogue);
  const { minutes, increment, moveLimit } = choices;
  return {
    rules: rules.name,
    opening: opening.name,
    size,
    clock: clock === 'own' ? clockOf(minutes, increment, moveLimit) : CLOCKS[clock],
    rated,
  };
}

/** `challenged` is the friend's username, or empty for a seat that anyone may take. */
export function requestOf(choices: Choices, catalogue: Catalogue, challenged: string): NewGame {
  const { mode, rated, rules, engine } = scopeOf(choices, catalogue);
  const { level, side } = choices;
  const settings: NewGame = {
    ...pairingOf(choices, catalogue),
    takebacks: choices.takebacks && !rated,
    onForbidden: rules.hasForbiddenPoints && choices.forbiddenLoses ? 'lose' : 'reject',
  };
  if (mode === 'board') return settings;

  const visitor: NewPlayer = session
    ? { account: session.username }
    : { name: choices.name.trim() || null };
  const friend: NewPlayer = challenged ? { account: challenged } : { vacant: true };
  const opponent = mode === 'friend' ? friend : { computer: { level, engine } };
  const startsFirst = side === 'random' ? Math.random() < 0.5 : side === 'black';
  // A challenge shows on its players' profiles once it starts, and never in the lobby.
  const isPrivate = mode === 'friend' && !challenged && !choices.listed;
  return {
    ...settings,
    player1: startsFirst ? visitor : opponent,
    player2: startsFirst ? opponent : visitor,
    access: 'tokens',
    visibility: isPrivate ? 'unlisted' : 'public',
  };
}
