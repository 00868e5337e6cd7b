/**
 * A Swiss round as one matching. Every player is a vertex, and in an odd field so is the bye. Two
 * players who have met have no edge, and neither has the bye with a player who has had it. Of the
 * matchings that are left, the best is the one with the least of these, in this order:
 *
 * 1. players who would have one seat three times running, or three times more than the other
 * 2. points of the player who gets the bye
 * 3. squared differences in points over the boards
 * 4. players who do not get the seat that they are due
 * 5. departure from "the top half of a score against its bottom half"
 *
 * With 500 players and 30 rounds, these five need nearly all of a weight's 53 bits. Higher limits would
 * blur the last criterion.
 */
import { cheapestPerfectMatching, type Edge } from './matching';
import { sum } from './scorecards';
import { type SeatClaim, seatingOf } from './seat-balance';
import { groupsByValue } from './standings';

/** A player has met at most 29 others, so opponents this near in rank nearly always allow a round. */
const NEAR_RANKS = 32;

export interface Player {
  readonly id: string;
  /** Counted in halves, so that costs are whole numbers. */
  readonly halfPoints: number;
  readonly met: ReadonlySet<string | null>;
  readonly hadBye: boolean;
  readonly claim: SeatClaim;
}

/** A player's place among the unpaired players with the same points. */
interface PlacedPlayer extends Player {
  readonly above: number;
  readonly below: number;
  readonly isInTopHalf: boolean;
  /** The place from 0 among those in the same half who are due the same seat. */
  readonly placeInHalf: number;
}

/**
 * For each of the players, who are in the order of their ranks, the index of the opponent. The index
 * after the last is the bye. Null if there is no legal round.
 *
 * The search takes time for every edge, and 500 players have 125,000. So a first search tries only
 * near neighbours, and its round shows which edges the best round cannot have.
 */
export function matchPlayers(ranked: readonly Player[]): number[] | null {
  const vertices = ranked.length + (ranked.length % 2);
  const edges = edgesOf(withPlaces(ranked));
  const near = edges.filter(
    ({ ends: [higher, lower] }) => lower - higher <= NEAR_RANKS || lower === ranked.length,
  );
  const partners = cheapestPerfectMatching(vertices, near);
  const known = partners && near.filter(({ ends }) => partners[ends[0]] === ends[1]);
  return cheapestPerfectMatching(vertices, known ? edgesInReach(ranked, edges, known) : edges);
}

const [EXCESSIVE, BYE_POINTS, GAP] = [0, 1, 2];

/**
 * The edges that a round at least as good as `known` can have. Pairing neighbours in rank gives the
 * least sum of squared differences that is possible, and every round must bridge the same steps in
 * points as those pairs do. What an edge costs beyond the steps that it bridges is therefore pure loss,
 * and cannot be more than `known` loses in all.
 *
 * For example, with the half-points 6 6 6 4 4 4 2 2, the neighbours' pairs bridge one step, from 6 to
 * 4, for 4. If `known` costs 4 too, it loses nothing. An edge from 4 to 2 would lose 4, and one from 6
 * to 2 would lose 12, so both are dropped.
 */
function edgesInReach(
  ranked: readonly Player[],
  edges: readonly Edge[],
  known: readonly Edge[],
): readonly Edge[] {
  const totalOf = (criterion: number): number => sum(known.map(({ costs }) => costs[criterion]));
  // A better round could then afford any difference in points.
  if (totalOf(EXCESSIVE) > 0 || totalOf(BYE_POINTS) > 0) return edges;

  const bye = known.find(({ ends }) => ends[1] === ranked.length)?.ends[0];
  const seated = ranked.filter((_, index) => index !== bye).map(({ halfPoints }) => halfPoints);
  const stepsAbove = ranked.map(({ halfPoints }) =>
    sum(
      seated.map((points, index) =>
        index % 2 === 1 && points >= halfPoints ? (seated[index - 1] - points) ** 2 : 0,
      ),
    ),
  );
  const loss = totalOf(GAP) - (stepsAbove.at(-1) ?? 0);
  return edges.filter(({ ends: [higher, lower], costs }) => {
    const bridged = lower === ranked.length ? 0 : stepsAbove[lower] - stepsAbove[higher];
    return costs[EXCESSIVE] === 0 && costs[BYE_POINTS] === 0 && costs[GAP] - bridged <= loss;
  });
}

function withPlaces(ranked: readonly Player[]): PlacedPlayer[] {
  return groupsByValue(ranked, ({ halfPoints }) => halfPoints).flatMap((group) => {
    // If an odd number stand above this group, its first player is expected to meet one of them.
    const top = ranked.indexOf(group[0]) % 2;
    const middle = top + Math.floor((group.length - top) / 2);
    return group.map((player, above) => {
      const isInTopHalf = above < middle;
      const ahead = group.slice(isInTopHalf ? top : middle, above);
      const placeInHalf = ahead.filter(({ claim }) => claim.due === player.claim.due).length;
      return { ...player, above, below: group.length - 1 - above, isInTopHalf, placeInHalf };
    });
  });
}

/** The costs follow the list at the top of this file. */
function edgesOf(players: readonly PlacedPlayer[]): Edge[] {
  const edges: Edge[] = [];
  const bye = players.length;
  const fewest = players.findLast(({ hadBye }) => !hadBye)?.halfPoints ?? 0;
  for (const [first, higher] of players.entries()) {
    for (let second = first + 1; second < players.length; second++) {
      const lower = players[second];
      if (higher.met.has(lower.id)) continue;
      const { excessive, denied } = seatingOf(higher.claim, lower.claim);
      const gap = (higher.halfPoints - lower.halfPoints) ** 2;
      edges.push({
        ends: [first, second],
        costs: [excessive, 0, gap, denied, departure(higher, lower)],
      });
    }
    if (bye % 2 === 1 && !higher.hadBye) {
      const denied = Number(higher.claim.due !== null);
      const costs = [0, higher.halfPoints - fewest, 0, denied, higher.below];
      edges.push({ ends: [first, bye], costs });
    }
  }
  return edges;
}

/**
 * Within a score, the ideal opponents have the same place in the two halves. Places are counted by
 * due seat, so that most players can have their ideal opponent, which also makes the search quick.
 * Across scores, the ideal is the last of the higher group against the first of the lower.
 */
function departure(higher: PlacedPlayer, lower: PlacedPlayer): number {
  if (higher.halfPoints !== lower.halfPoints) return higher.below + lower.above;
  if (higher.isInTopHalf === lower.isInTopHalf) return higher.above + 1 + higher.below;
  return Math.abs(higher.placeInHalf - lower.placeInHalf);
}
