import fc from 'fast-check';
import { BOARD_RESULTS } from '../../src/pairing/results';
import { pairSwiss } from '../../src/pairing/swiss';
import { bestRating, judgeOf } from './brute-force';
import { boardsInWords, numbers, roundOf } from './rounds';

const pair = (count, rounds = [], fixed = []) =>
  pairSwiss({ entrants: numbers(count), rounds: rounds.map(roundOf), fixed });

test.each([
  [8, '1-5 6-2 3-7 8-4', null],
  [9, '1-5 6-2 3-7 8-4', '9'],
  [3, '1-2', '3'],
])('round 1 of %i is %s', (count, boards, bye) => {
  const round = pair(count);
  expect([boardsInWords(round), round.bye]).toEqual([boards, bye]);
});

test('within a score the top half meets the bottom half, in the seats that they are due', () => {
  expect(boardsInWords(pair(8, ['1w5 6l2 3w7 8l4']))).toBe('4-1 2-3 5-8 7-6');
  expect(boardsInWords(pair(8, ['1w5 6l2 7l3 4w8']))).toBe('3-1 2-4 5-7 8-6');
});

test('the last of a score goes down to meet the first of the next', () => {
  expect(boardsInWords(pair(6, ['1w4 5l2 3w6']))).toBe('2-1 4-3 6-5');
});

test('a forfeit is no meeting, and a played game is one', () => {
  expect(boardsInWords(pair(2, ['1W2']))).toBe('1-2');
  expect(pair(2, ['1w2'])).toBeNull();
});

test('nobody gets a second bye, even if that leaves no pairing', () => {
  expect(pair(3, ['1W2 bye3', '3W1 bye2']).bye).toBe('1');
  expect(pair(3, ['1W2 bye3', '3W1 bye2', '2W3 bye1'])).toBeNull();
});

test('boards fixed by hand may be rematches, and take their place among the others', () => {
  const rematch = { player1: '6', player2: '3' };
  expect(boardsInWords(pair(6, ['1w4 5l2 3w6'], [rematch]))).toBe('2-1 6-3 4-5');
  expect(pair(3, [], [{ player1: '3', player2: '2' }]).bye).toBe('1');
  expect(pair(2, ['1w2'], [{ player1: '1', player2: '2' }])).toEqual({
    boards: [{ player1: '1', player2: '2' }],
    bye: null,
  });
});

/** Some earlier rounds are paired at random, as an arbiter might, which makes lopsided seats and rematches. */
const plannedRound = fc.record({
  order: fc.shuffledSubarray(numbers(9), { minLength: 9 }),
  isByHand: fc.boolean(),
  absent: fc.subarray(numbers(9), { maxLength: 2 }),
  results: fc.array(fc.constantFrom(...BOARD_RESULTS, '1-0', '0-1', '1-0', '0-1'), {
    minLength: 4,
    maxLength: 4,
  }),
});

function byHand(order) {
  const boards = order.flatMap((player1, index) =>
    index % 2 === 0 && order[index + 1] ? { player1, player2: order[index + 1] } : [],
  );
  return { boards, bye: order.length % 2 === 1 ? order.at(-1) : null };
}

test('no legal round is better than the one chosen, and none exists if none is found', () => {
  const seen = { impossible: 0, excessive: 0, byes: 0 };
  const plans = fc.array(plannedRound, { minLength: 4, maxLength: 8 });
  const property = fc.property(fc.integer({ min: 2, max: 9 }), plans, (count, plans) => {
    const rounds = [];
    for (const { order, isByHand, absent, results } of plans) {
      const entrants = numbers(count).filter((id) => !absent.includes(id));
      const chosen = pairSwiss({ entrants, rounds, fixed: [] });
      const best = bestRating(entrants, rounds);
      expect(chosen === null).toBe(best === null);
      if (chosen) {
        const present = [...chosen.boards.flatMap(Object.values), chosen.bye].filter(Boolean);
        expect(present.sort()).toEqual(entrants);
        expect(judgeOf(entrants, rounds)(chosen)).toEqual(best);
      }
      seen.impossible += Number(!best);
      seen.excessive += Number(best?.[0] > 0);
      seen.byes += Number(best?.[1] > 0);
      const { boards, bye } =
        chosen && !isByHand ? chosen : byHand(order.filter((id) => entrants.includes(id)));
      rounds.push({ bye, boards: boards.map((board, at) => ({ ...board, result: results[at] })) });
    }
  });
  fc.assert(property, { seed: 17, numRuns: 1000 });
  for (const cases of Object.values(seen)) expect(cases).toBeGreaterThan(20);
});

test('a leader who has met all near neighbours gets a distant opponent', () => {
  const rounds = numbers(34).map((_, index) => `1w${index + 2}`);
  expect(pair(36, rounds).boards[0]).toEqual({ player1: '36', player2: '1' });
});

test('a field of 60 plays 30 rounds without a rematch or an excessive seat, leaders first', () => {
  const entrants = numbers(60);
  const rounds = [];
  const points = Object.fromEntries(entrants.map((id) => [id, 0]));
  for (let number = 1; number <= 30; number++) {
    const round = pairSwiss({ entrants, rounds, fixed: [] });
    expect(judgeOf(entrants, rounds)(round)[0]).toBe(0);
    const tops = round.boards.map((board) =>
      Math.max(points[board.player1], points[board.player2]),
    );
    expect(tops).toEqual(tops.toSorted((a, b) => b - a));
    const boards = round.boards.map((board) => {
      const isWon = Number(board.player1) < Number(board.player2);
      points[isWon ? board.player1 : board.player2]++;
      return { ...board, result: isWon ? '1-0' : '0-1' };
    });
    rounds.push({ boards, bye: null });
  }
});
