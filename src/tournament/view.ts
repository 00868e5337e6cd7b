/** A tournament as clients see it, without its secrets. */
import { isoTime, optionalTime } from '../game/game';
import { type Standing, standingsOf } from '../pairing/standings';
import { bySeed, entrantWithId } from './entrants';
import {
  type Board,
  type Entrant,
  roundNumbered,
  stageOf,
  type Tournament,
  type TournamentHeader,
  type TournamentSettings,
  type TournamentStage,
} from './tournament';

export interface TournamentSummary extends TournamentSettings, TournamentStage {
  readonly id: string;
  readonly owner: string | null;
  readonly version: number;
  readonly nextRoundAt: string | null;
  readonly createdAt: string;
}

export type EntrantView = Pick<
  Entrant,
  'id' | 'name' | 'account' | 'rating' | 'seed' | 'withdrawn'
>;

export interface TournamentView extends TournamentSummary {
  readonly entrants: readonly EntrantView[];
}

export interface RoundView {
  readonly number: number;
  readonly boards: readonly (Omit<Board, 'isEntered'> & { readonly number: number })[];
  readonly bye: string | null;
}

export type StandingView = Standing & { readonly name: string };

export const viewTournamentSummary = (
  { id, settings, owner, version, nextRoundAt, createdAt }: TournamentHeader,
  { status, round }: TournamentStage,
): TournamentSummary => ({
  id,
  ...settings,
  owner,
  status,
  round,
  version,
  nextRoundAt: optionalTime(nextRoundAt),
  createdAt: isoTime(createdAt),
});

export const viewTournament = (tournament: Tournament): TournamentView => ({
  ...viewTournamentSummary(tournament, stageOf(tournament)),
  entrants: bySeed(tournament).map(withoutSecrets),
});

export const viewEntrant = (tournament: Tournament, id: string): EntrantView =>
  withoutSecrets(entrantWithId({ ...tournament, entrants: bySeed(tournament) }, id));

function withoutSecrets({ id, name, account, rating, seed, withdrawn }: Entrant): EntrantView {
  return { id, name, account, rating, seed, withdrawn };
}

export function viewRound(tournament: Tournament, number: number): RoundView {
  const { boards, bye } = roundNumbered(tournament, number);
  return {
    number,
    boards: boards.map(({ player1, player2, gameId, result }, index) => ({
      number: index + 1,
      player1,
      player2,
      gameId,
      result,
    })),
    bye,
  };
}

export function viewStandings(tournament: Tournament): StandingView[] {
  const { system, tieBreaks } = tournament.settings;
  const names = new Map(bySeed(tournament).map(({ id, name }) => [id, name]));
  return standingsOf(system, tieBreaks, [...names.keys()], tournament.rounds).map(
    ({ rank, entrant, points, tieBreaks, rounds }) => ({
      rank,
      entrant,
      name: names.get(entrant) ?? '',
      points,
      tieBreaks,
      rounds,
    }),
  );
}
