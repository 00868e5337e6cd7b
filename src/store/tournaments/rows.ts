/** How a tournament is written into rows, and read back. */
import {
  type Board,
  type Entrant,
  type Round,
  stageOf,
  type Tournament,
  type TournamentHeader,
  type TournamentSettings,
  type TournamentStatus,
} from '../../tournament/tournament';
import { type TournamentSummary, viewTournamentSummary } from '../../tournament/view';
import type {
  Tournament as TournamentRow,
  TournamentEntrant as EntrantRow,
  TournamentRound as RoundRow,
} from '../generated/sqlite/client';

export function makeTournamentRow(tournament: Tournament): Omit<TournamentRow, 'key'> {
  const { entrants, rounds, settings, createdAt, nextRoundAt, ...rest } = tournament;
  return {
    ...rest,
    ...stageOf(tournament),
    settings: JSON.stringify(settings),
    createdAt: BigInt(createdAt),
    nextRoundAt: nextRoundAt === null ? null : BigInt(nextRoundAt),
    listed: settings.visibility === 'public',
  };
}

export function parseHeader(row: TournamentRow): TournamentHeader {
  const { key, listed, status, round, settings, createdAt, nextRoundAt, ...rest } = row;
  return {
    ...rest,
    settings: JSON.parse(settings) as TournamentSettings,
    createdAt: Number(createdAt),
    nextRoundAt: nextRoundAt === null ? null : Number(nextRoundAt),
  };
}

export const parseSummary = (row: TournamentRow): TournamentSummary =>
  viewTournamentSummary(parseHeader(row), {
    status: row.status as TournamentStatus,
    round: row.round,
  });

export const parseEntrant = ({ tournamentId, ...entrant }: EntrantRow): Entrant => entrant;

export const parseRound = ({ boards, bye }: RoundRow): Round => ({
  boards: JSON.parse(boards) as Board[],
  bye,
});

/** A change keeps the objects of the entrants and rounds that it leaves alone, so these are found by identity. */
export function changedEntrantRows(before: Tournament, after: Tournament): EntrantRow[] {
  const unchanged = new Set(before.entrants);
  return after.entrants
    .filter((entrant) => !unchanged.has(entrant))
    .map((entrant) => ({ tournamentId: after.id, ...entrant }));
}

export function changedRoundRows(before: Tournament, after: Tournament): RoundRow[] {
  const { id: tournamentId, version } = after;
  return after.rounds.flatMap((round, index) => {
    if (round === before.rounds[index]) return [];
    const boards = JSON.stringify(round.boards);
    return { tournamentId, number: index + 1, version, boards, bye: round.bye };
  });
}
