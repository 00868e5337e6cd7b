/** Many spectators read one state of a tournament, so what is costly to make of it is made once. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { stageOf, type Tournament } from '../../tournament/tournament';
import { viewRound, viewStandings, viewTournament } from '../../tournament/view';

const CELLS_PER_TURN = 2000;

function oncePerState<View>(
  make: (tournament: Tournament) => View,
): (tournament: Tournament) => View {
  const made = new WeakMap<Tournament, View>();
  return (tournament) => {
    const view = made.get(tournament) ?? make(tournament);
    made.set(tournament, view);
    return view;
  };
}

export const standingsOnce = oncePerState(viewStandings);

export const tournamentJson = oncePerState((tournament) =>
  JSON.stringify(viewTournament(tournament)),
);

/** The fields that every message of its stream starts with: the tournament and its latest round. */
export const streamFieldsJson = oncePerState((tournament) => {
  const number = tournament.rounds.length;
  const round = number === 0 ? null : viewRound(tournament, number);
  return `"tournament":${tournamentJson(tournament)},"round":${JSON.stringify(round)}`;
});

/** It changes when a round is paired or taken back, or the status changes, but not with each result. */
export const pairingsKey = oncePerState((tournament) => {
  const boards = tournament.rounds.at(-1)?.boards ?? [];
  const isOnline = tournament.settings.venue === 'online';
  const pairs = boards.map(({ player1, player2, gameId }) => [
    player1,
    player2,
    isOnline && gameId,
  ]);
  return JSON.stringify([stageOf(tournament), pairs]);
});

/** A long round robin's standings run to megabytes, so other requests are served between the rows. */
export const standingsJson = oncePerState(async (tournament) => {
  const rowsPerTurn = Math.ceil(CELLS_PER_TURN / (1 + tournament.rounds.length));
  const rows: string[] = [];
  for (const standing of standingsOnce(tournament))
    if (rows.push(JSON.stringify(standing)) % rowsPerTurn === 0) await nextTurn();
  return `[${rows.join()}]`;
});
