import { type RuleName, RULE_SETS, STANDARD_SIZE } from '../rules/rule-set';
import type { ClockSettings } from './clock';
import { type Opening, PROTOCOLS } from './openings/protocols';
import { Refusal } from '../errors/refusal';
import { type BySeat, SEATS } from './seat';

export const MAX_NAME_LENGTH = 100;
/** The limit on `info.event`, the name of the tournament or match. */
export const MAX_EVENT_NAME_LENGTH = 200;
export const MAX_NOTE_LENGTH = 2000;
export const MIN_RATED_SIZE = 15;

export const ON_FORBIDDEN = ['reject', 'lose'] as const;
export const ACCESS_MODES = ['open', 'tokens'] as const;
export const VISIBILITIES = ['public', 'unlisted'] as const;

export interface Computer {
  readonly level: number;
  readonly timeMs: number;
  /** The name of an outside program, or null for the built-in engine. */
  readonly engine: string | null;
}

export interface Player {
  readonly name: string | null;
  readonly computer: Computer | null;
  readonly vacant: boolean;
  /** The username of the account that holds the seat or, while it is vacant, is challenged to take it. */
  readonly account: string | null;
}

export interface Info {
  readonly event: string | null;
  readonly round: string | null;
  readonly playedAt: string | null;
  readonly note: string | null;
}

/** The lowest and the highest rating that may join. */
export type RatingRange = readonly [low: number, high: number];

/** What is fixed when a game is created. */
export interface Settings {
  readonly rules: RuleName;
  readonly size: number;
  readonly opening: Opening;
  readonly onForbidden: (typeof ON_FORBIDDEN)[number];
  readonly takebacks: boolean;
  readonly access: (typeof ACCESS_MODES)[number];
  readonly visibility: (typeof VISIBILITIES)[number];
  readonly players: BySeat<Player>;
  readonly clock: ClockSettings | null;
  readonly info: Info;
  readonly source: string | null;
  /**
   * How many moves the game was created with. They are played even if a seat is vacant, and do not
   * start the clock.
   */
  readonly startingMoves: number;
  readonly rated: boolean;
  readonly ratingRange: RatingRange | null;
  /** How long after its creation the game ends if a seat is still vacant. */
  readonly expiresInMs: number | null;
  readonly rematchOf: string | null;
  /** Whether a search for an opponent made the game. */
  readonly paired: boolean;
  /** The id of the tournament that made the game. */
  readonly tournament: string | null;
}

export const ANONYMOUS: Player = { name: null, computer: null, vacant: false, account: null };

/** Stored games hold only what differs from these values, so the values can never change. */
export const BASE_SETTINGS: Settings = {
  rules: 'freestyle',
  size: STANDARD_SIZE,
  opening: 'free',
  onForbidden: 'reject',
  takebacks: false,
  access: 'open',
  visibility: 'public',
  players: { player1: ANONYMOUS, player2: ANONYMOUS },
  clock: null,
  info: { event: null, round: null, playedAt: null, note: null },
  source: null,
  startingMoves: 0,
  rated: false,
  ratingRange: null,
  expiresInMs: null,
  rematchOf: null,
  paired: false,
  tournament: null,
};

/** Refuses settings that are each valid but do not go together. */
export function checkSettings(settings: Settings): Settings | Refusal {
  const { rules, size, opening } = settings;
  const protocol = PROTOCOLS[opening];
  if (!protocol.rules.includes(rules)) {
    return Refusal.ofField('opening', `${opening} needs the rules ${protocol.rules.join(' or ')}`);
  }
  for (const [name, onlySize] of [
    [rules, RULE_SETS[rules].onlySize],
    [opening, protocol.onlySize],
  ] as const) {
    if (onlySize !== null && size !== onlySize) {
      return Refusal.ofField('size', `${name} is played on size ${onlySize} only`);
    }
  }
  if (settings.startingMoves > 0 && opening !== 'free') {
    return Refusal.ofField('moves', 'starting moves need the opening free');
  }
  if (opening !== 'free' && SEATS.some((seat) => settings.players[seat].computer?.engine)) {
    return Refusal.ofField('opening', 'an outside engine plays the opening free only');
  }
  if (settings.access === 'open' && SEATS.some((seat) => settings.players[seat].vacant)) {
    return Refusal.ofField('access', 'a game with a vacant seat needs the access tokens');
  }
  if (settings.access === 'open' && SEATS.some((seat) => settings.players[seat].account)) {
    return Refusal.ofField('access', "a game with an account's seat needs the access tokens");
  }
  const lack = settings.rated && lackOfRatedGame(settings);
  return lack ? Refusal.ofField('rated', `a rated game needs ${lack}`) : settings;
}

function lackOfRatedGame(settings: Settings): string | null {
  const players = SEATS.map((seat) => settings.players[seat]);
  if (!players.some(({ account }) => account) || players.some((p) => !p.account && !p.vacant))
    return 'accounts in both seats, or in one with the other vacant';
  if (!settings.clock) return 'a clock';
  if (settings.size < MIN_RATED_SIZE) return `a board of size ${MIN_RATED_SIZE} or more`;
  if (settings.takebacks) return 'no takebacks';
  return settings.startingMoves > 0 ? 'an empty board to start from' : null;
}
