import blossom from 'edmonds-blossom-fixed';
import { claimOf } from '../../src/pairing/seat-balance';
import { matchPlayers } from '../../src/pairing/swiss-graph';
import { MAX_ENTRANTS, MAX_SWISS_ROUNDS } from '../../src/tournament/tournament';

// Only the weights matter here. Finding no matching makes the search go on to the whole graph.
jest.mock('edmonds-blossom-fixed', () => jest.fn(() => []));

const MOST_HALF_POINTS = 2 * (MAX_SWISS_ROUNDS - 1);

test.each([0.1, 0.5, 0.9])(
  'the weights stay exact in the largest field, with a share of %d on full points and the rest on none',
  (share) => {
    // The field is odd, so that the bye counts too, and everyone is overdue for the same seat.
    const players = Array.from({ length: MAX_ENTRANTS - 1 }, (_, rank) => ({
      id: String(rank),
      halfPoints: rank < share * MAX_ENTRANTS ? MOST_HALF_POINTS : 0,
      met: new Set(),
      hadBye: false,
      claim: claimOf(rank === 0 ? [] : ['player1', 'player1']),
    }));
    matchPlayers(players);
    const [edges] = blossom.mock.lastCall;
    expect(edges).toHaveLength((MAX_ENTRANTS * (MAX_ENTRANTS - 1)) / 2);
    const heaviest = edges.reduce((most, [, , weight]) => Math.max(most, weight), 0);
    // The algorithm adds the values of an edge's two ends.
    expect(2 * heaviest).toBeLessThanOrEqual(Number.MAX_SAFE_INTEGER);
  },
);
