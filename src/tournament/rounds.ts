/**
 * Adding a round, and taking one back. A Swiss pairing can take seconds, so it is left to the caller:
 * `checkMayPair` and `swissRequestOf` come before it, and `addRound` after.
 */
import { notAllowed, Refusal } from '../errors/refusal';
import type { Game } from '../game/game';
import { bergerRound, roundsPerCycle } from '../pairing/berger';
import { isPlayed, type Pair, type Pairing, resultFor } from '../pairing/results';
import type { SwissRequest } from '../pairing/swiss';
import { bySeed } from './entrants';
import {
  type Board,
  openBoardsOf,
  restartWait,
  roundNumbered,
  stageOf,
  type Tournament,
} from './tournament';

export interface RoundRequest {
  /** The number that the caller expects the round to have. */
  readonly number?: number;
  readonly absent: readonly string[];
  readonly pairings: readonly Pair[];
}

export function checkMayPair(tournament: Tournament, { number }: RoundRequest): void {
  const { status, round } = stageOf(tournament);
  const count = openBoardsOf(tournament).length;
  if (number !== undefined && number !== round + 1) {
    const detail = `${round} rounds are paired, so the next would be ${round + 1}, not ${number}.`;
    throw new Refusal('version_conflict', detail, { version: tournament.version });
  }
  if (count > 0) {
    const detail = `Round ${round} has no result on ${count} of its boards. Wait for them, or enter them.`;
    throw new Refusal('round_not_finished', detail, { count });
  }
  if (status === 'finished')
    throw notAllowed('tournament_finished', `Round ${round} was the last of this tournament.`);
}

function checkEnoughEntrants(count: number): void {
  if (count >= 2) return;
  const detail = `A round needs two entrants who play, and this one would have ${count}.`;
  throw notAllowed('too_few_entrants', detail, { count });
}

export function pairRoundRobin(tournament: Tournament, request: RoundRequest): Pairing {
  for (const field of ['absent', 'pairings'] as const)
    if (request[field].length > 0) throw Refusal.ofField(field, 'only a Swiss takes this');
  const entrants = bySeed(tournament).map(({ id }) => id);
  checkEnoughEntrants(entrants.length);
  return bergerRound(entrants, tournament.rounds.length + 1);
}

export function swissRequestOf(tournament: Tournament, request: RoundRequest): SwissRequest {
  checkNamedEntrants(tournament, request);
  const absent = new Set(request.absent);
  const entrants = bySeed(tournament)
    .filter(({ id, withdrawn }) => !withdrawn && !absent.has(id))
    .map(({ id }) => id);
  checkEnoughEntrants(entrants.length);
  return { entrants, rounds: tournament.rounds, fixed: request.pairings };
}

function checkNamedEntrants({ entrants }: Tournament, { absent, pairings }: RoundRequest): void {
  const byId = new Map(entrants.map((entrant) => [entrant.id, entrant]));
  const named = new Set<string>();
  const check = (id: string, path: string, isSeated: boolean): void => {
    const entrant = byId.get(id);
    if (!entrant)
      throw Refusal.ofField(path, "expected the id of one of this tournament's entrants");
    if (isSeated && entrant.withdrawn) throw Refusal.ofField(path, 'this entrant has withdrawn');
    if (isSeated && named.has(id))
      throw Refusal.ofField(path, 'this entrant is absent, or has another seat');
    named.add(id);
  };
  for (const [index, id] of absent.entries()) check(id, `absent.${index}`, false);
  for (const [index, { player1, player2 }] of pairings.entries()) {
    check(player1, `pairings.${index}.0`, true);
    check(player2, `pairings.${index}.1`, true);
  }
}

export const noPairing = (): Refusal =>
  new Refusal(
    'no_pairing',
    'Every pairing of this round has a rematch or a second bye. Fix boards by hand with "pairings", leave someone out with "absent", or lower "rounds".',
  );

/** Online, each board that is to be played gets an id for its game from `newGameId`. */
export function addRound(
  tournament: Tournament,
  { boards, bye }: Pairing,
  newGameId: () => string,
  now: number,
): Tournament {
  const withdrawn = new Set(
    tournament.entrants.flatMap(({ id, withdrawn }) => (withdrawn ? id : [])),
  );
  const toBoard = ({ player1, player2 }: Pair): Board => {
    const board = { player1, player2, gameId: null, result: null, isEntered: false };
    const [isOut1, isOut2] = [withdrawn.has(player1), withdrawn.has(player2)];
    if (!isOut1 && !isOut2)
      return tournament.settings.venue === 'online' ? { ...board, gameId: newGameId() } : board;
    const winner = isOut1 ? (isOut2 ? null : 'player2') : 'player1';
    return { ...board, result: resultFor(winner, { isForfeit: true }) };
  };
  const started = tournament.rounds.length === 0 ? start(tournament) : tournament;
  const rounds = [...tournament.rounds, { boards: boards.map(toBoard), bye }];
  return restartWait({ ...started, rounds }, now);
}

/** Round 1 fixes the seeds, and a round robin's length. */
function start(tournament: Tournament): Tournament {
  const { settings } = tournament;
  const entrants = bySeed(tournament).sort((a, b) => a.number - b.number);
  const rounds =
    settings.system === 'round_robin'
      ? (settings.cycles ?? 1) * roundsPerCycle(entrants.length)
      : settings.rounds;
  return { ...tournament, entrants, settings: { ...settings, rounds } };
}

function unstart(tournament: Tournament): Tournament {
  const { settings } = tournament;
  const entrants = tournament.entrants.map((entrant) => ({ ...entrant, seed: null }));
  const rounds = settings.system === 'round_robin' ? null : settings.rounds;
  return { ...tournament, entrants, settings: { ...settings, rounds } };
}

/**
 * `games` are the round's online games. A forfeit for a withdrawal or a missed first move is no
 * obstacle, since nobody comes to a round that was paired too early.
 */
export function takeBackRound(
  tournament: Tournament,
  number: number,
  games: readonly Game[],
): Tournament {
  const { boards } = roundNumbered(tournament, number);
  const latest = tournament.rounds.length;
  if (number !== latest)
    throw notAllowed('earlier_round', `Only the latest round, ${latest}, can be taken back.`);
  if (
    boards.some(({ isEntered, result }) => isEntered || isPlayed(result)) ||
    games.some(hasBegun)
  ) {
    const detail = `Round ${number} has a move or a result, so it cannot be taken back.`;
    throw notAllowed('round_begun', detail);
  }
  // The server must not pair the round again at once, so it leaves this one to the arbiter.
  const before = { ...tournament, rounds: tournament.rounds.slice(0, -1), nextRoundAt: null };
  return number === 1 ? unstart(before) : before;
}

const hasBegun = ({ moves, result }: Game): boolean =>
  moves.length > 0 || (result !== null && result.reason !== 'forfeit');
