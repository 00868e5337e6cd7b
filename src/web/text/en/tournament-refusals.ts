/** Why the server refused a step in a tournament. */
import type { Facts } from '../wording';
import { count } from './count';

export const tournamentHeadlines = {
  tournament_not_found: 'There is no such tournament',
  round_not_finished: 'The round is not over yet',
  no_pairing: 'This round cannot be paired',
};

export const tournamentCodes = {
  tournament_not_found:
    'Its link may be incomplete, or the tournament was deleted. Check the link.',
  round_not_finished: ({ count: boards }: Facts): string =>
    `The round still lacks ${boards ? count(boards, 'result') : 'results'}. Wait for the games, or enter what is missing.`,
  no_pairing:
    'Every pairing has a rematch or a second bye. Fix boards by hand, mark someone absent, or lower the number of rounds.',
};

export const tournamentKinds = {
  tournament_token:
    'This browser’s link to the tournament does not work. Ask the arbiter for a new one.',
  not_arbiter: 'Only the tournament’s arbiter can do that.',
  not_entrant:
    'You are not an entrant of this tournament. Open the link that the arbiter sent you.',
  entry_closed: 'Only the arbiter enters players in this tournament. Ask them to add you.',
  admin_only: 'Only whoever runs the server can create a rated tournament.',
  entrant: 'That entrant is no longer in the tournament.',
  round: 'The tournament does not have that round. It may have been taken back.',
  board: 'The round does not have that board. It may have been paired again.',
  tournament_game: 'A tournament’s game cannot be called off, and has no rematch.',
  no_arbiter: 'Only a tournament’s game has an arbiter.',
  no_clock: 'This game has no clock to add time to.',
  tournament_finished: 'The tournament is over. A Swiss goes on if its arbiter adds a round.',
  tournament_full: ({ limit }: Facts): string =>
    `The tournament is full${limit ? `, with ${limit} entrants` : ''}.`,
  already_entered: 'That account has entered this tournament already.',
  late_entry: 'A round robin takes no entrants once its first round is paired.',
  account_entrant: 'This entrant plays by signing in, and needs no link.',
  too_few_entrants: 'A round needs at least two entrants who play.',
  rounds_paired: 'More rounds than that have been paired already.',
  earlier_round: 'Only the latest round can be taken back.',
  round_begun: 'This round has a move or a result, so it cannot be taken back.',
  result_needed: 'This result cannot be cleared. Enter the right one in its place.',
  games_running: 'Some games are still running. Wait for them, or enter their results first.',
};
