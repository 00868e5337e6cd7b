/** A tournament's state. Every change in this folder takes one and gives a new one, or throws a refusal. */
import { Refusal } from '../errors/refusal';
import type { Settings } from '../game/settings';
import type { BoardResult, Pair, Pairing, System } from '../pairing/results';
import type { TieBreak } from '../pairing/tie-breaks';

export const MAX_ENTRANTS = 500;
export const MAX_SWISS_ROUNDS = 30;

export const VENUES = ['online', 'board'] as const;
export const ENTRY_MODES = ['arbiter', 'open'] as const;
export const TOURNAMENT_STATUSES = ['open', 'playing', 'finished'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

export type GameFormat = Pick<
  Settings,
  'rules' | 'size' | 'opening' | 'onForbidden' | 'clock' | 'rated'
>;

export interface TournamentSettings {
  readonly name: string;
  readonly system: System;
  /** A round robin's is null until it starts, since it follows from the number of entrants. */
  readonly rounds: number | null;
  /** Null in a Swiss. */
  readonly cycles: number | null;
  readonly venue: (typeof VENUES)[number];
  readonly game: GameFormat;
  readonly entry: (typeof ENTRY_MODES)[number];
  readonly tieBreaks: readonly TieBreak[];
  readonly nextRoundAfterMs: number | null;
  readonly visibility: Settings['visibility'];
}

export interface Entrant {
  readonly id: string;
  /** It gives the order of entry. */
  readonly number: number;
  readonly name: string;
  readonly account: string | null;
  readonly rating: number | null;
  /** Null until round 1 is paired. `bySeed` gives the order that the seeds would have. */
  readonly seed: number | null;
  readonly withdrawn: boolean;
  /** An account's entrant has no token. */
  readonly tokenHash: string | null;
  /** Set if the entry had an idempotency key. */
  readonly requestHash: string | null;
}

export interface Board extends Pair {
  readonly gameId: string | null;
  readonly result: BoardResult | null;
  /** Whether the arbiter set the result. */
  readonly isEntered: boolean;
}

export type Round = Pairing<Board>;

/** All of a tournament but its entrants and rounds. */
export interface TournamentHeader {
  readonly id: string;
  readonly settings: TournamentSettings;
  /** The account that created it, and is its arbiter. */
  readonly owner: string | null;
  /** Of the arbiter's token. */
  readonly tokenHash: string;
  /** Set if its creation had an idempotency key. */
  readonly requestHash: string | null;
  readonly createdAt: number;
  readonly version: number;
  /** When the server is to pair the next round by itself. */
  readonly nextRoundAt: number | null;
}

export interface Tournament extends TournamentHeader {
  /** In the order of entry. */
  readonly entrants: readonly Entrant[];
  readonly rounds: readonly Round[];
}

/** What lists show of a tournament's rounds. */
export interface TournamentStage {
  readonly status: TournamentStatus;
  readonly round: number;
}

export const openBoardsOf = ({ rounds }: Tournament): Board[] =>
  rounds.at(-1)?.boards.filter(({ result }) => result === null) ?? [];

export function stageOf(tournament: Tournament): TournamentStage {
  const round = tournament.rounds.length;
  if (round === 0) return { status: 'open', round };
  const isOver = round === tournament.settings.rounds && openBoardsOf(tournament).length === 0;
  return { status: isOver ? 'finished' : 'playing', round };
}

/** Starts the wait for the next round if the server is to pair one, and otherwise ends it. */
export function restartWait(tournament: Tournament, now: number): Tournament {
  const { nextRoundAfterMs } = tournament.settings;
  const isWaiting =
    nextRoundAfterMs !== null &&
    stageOf(tournament).status === 'playing' &&
    openBoardsOf(tournament).length === 0;
  return { ...tournament, nextRoundAt: isWaiting ? now + nextRoundAfterMs : null };
}

/** Numbers count from 1. */
export function roundNumbered({ rounds }: Tournament, number: number): Round {
  if (number >= 1 && number <= rounds.length) return rounds[number - 1];
  const latest = rounds.length === 0 ? 'None is paired yet' : `The latest is ${rounds.length}`;
  throw new Refusal('not_found', `This tournament has no such round. ${latest}.`, {
    kind: 'round',
  });
}

export function boardNumbered({ boards }: Round, number: number): Board {
  if (number >= 1 && number <= boards.length) return boards[number - 1];
  throw new Refusal('not_found', `This round has the boards 1 to ${boards.length}.`, {
    kind: 'board',
  });
}
