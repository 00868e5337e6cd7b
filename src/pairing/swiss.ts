/** Pairs a Swiss round: who is free, who meets whom, in which seats, and on which board. */
import { otherSeat, SEATS } from '../game/seat';
import { isPlayed, type Pair, type Pairing, type RoundResults } from './results';
import { scorecardsOf } from './scorecards';
import { claimOf, seatingOf } from './seat-balance';
import { matchPlayers, type Player } from './swiss-graph';

export interface SwissRequest {
  /** Those who take part in this round, in the order of their seeds. */
  readonly entrants: readonly string[];
  readonly rounds: readonly RoundResults[];
  /** Boards that the arbiter has fixed. They are taken as they are. */
  readonly fixed: readonly Pair[];
}

/** Null if every pairing would hold a rematch or a second bye. */
export function pairSwiss({ entrants, rounds, fixed }: SwissRequest): Pairing | null {
  const ranked = playersOf(entrants, rounds).sort((a, b) => b.halfPoints - a.halfPoints);
  const seated = new Set(fixed.flatMap(({ player1, player2 }) => [player1, player2]));
  const free = ranked.filter(({ id }) => !seated.has(id));
  const partners = matchPlayers(free);
  if (!partners) return null;

  const matched = free
    .flatMap((higher, index) => {
      const lower = partners[index] > index && free.at(partners[index]);
      return lower ? { higher, lower } : [];
    })
    .map(({ higher, lower }, index) => {
      // Where nobody is due a seat, as in round 1, the higher-ranked players alternate down the boards.
      const seat = seatingOf(higher.claim, lower.claim).seat ?? SEATS[index % 2];
      return { [seat]: higher.id, [otherSeat(seat)]: lower.id } as Pair;
    });
  return {
    boards: leadersFirst([...fixed, ...matched], ranked),
    bye: free.find((_, index) => partners[index] === free.length)?.id ?? null,
  };
}

function playersOf(entrants: readonly string[], rounds: readonly RoundResults[]): Player[] {
  const byes = new Set(rounds.map(({ bye }) => bye));
  return scorecardsOf('swiss', entrants, rounds).map(({ entrant, points, rounds: scores }) => {
    const games = scores.filter(({ result }) => isPlayed(result));
    return {
      id: entrant,
      halfPoints: 2 * points,
      met: new Set(games.map(({ opponent }) => opponent)),
      hadBye: byes.has(entrant),
      claim: claimOf(games.flatMap(({ seat }) => seat ?? [])),
    };
  });
}

/** By the points of a board's higher player, then by those of the other, and then by seed. */
function leadersFirst(boards: readonly Pair[], ranked: readonly Player[]): Pair[] {
  const rankOf = new Map(ranked.map(({ id }, rank) => [id, rank]));
  return boards
    .map((board) => {
      const [top, other] = SEATS.map((seat) => rankOf.get(board[seat]) ?? 0).sort((a, b) => a - b);
      return { board, top, most: ranked[top].halfPoints, least: ranked[other].halfPoints };
    })
    .sort((a, b) => b.most - a.most || b.least - a.least || a.top - b.top)
    .map(({ board }) => board);
}
