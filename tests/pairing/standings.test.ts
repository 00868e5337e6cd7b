import { standingsOf } from '../../src/pairing/standings';
import { numbers, roundOf } from './rounds';

const rank = (system, count, tieBreaks, rounds) =>
  standingsOf(system, tieBreaks.split(' ').filter(Boolean), numbers(count), rounds.map(roundOf));

/** Each row as its rank and entrant, its points and its tie-breaks. */
const tableOf = (...args) =>
  rank(...args).map(
    ({ rank, entrant, points, tieBreaks }) =>
      `${rank}. #${entrant} ${[points, ...Object.values(tieBreaks)].join(' ')}`,
  );

const ALL = 'buchholz median_buchholz sonneborn_berger direct wins';

test('in a Swiss, a round that was not played counts as one against the own points', () => {
  // 5 has a bye and is then absent, and 3 and 4 have a forfeit.
  expect(tableOf('swiss', 5, ALL, ['1w3 4d2 bye5', '2l1 3W4', '1d4 5w2 bye3'])).toEqual([
    '1. #1 2.5 3.5 1 3 0 2',
    '2. #3 2 6.5 2 4 0 0',
    '3. #5 2 4.5 2 2.5 0 1',
    '4. #4 1 4 1 1.5 0 0',
    '5. #2 0.5 5.5 2 0.5 0 0',
  ]);
});

test('in a round robin, a forfeit is a game against that opponent and a bye is nothing', () => {
  expect(tableOf('round_robin', 3, ALL, ['2W3 bye1', '1w2 bye3', '3d1 bye2'])).toEqual([
    '1. #1 1.5 1.5 0 1.25 0 1',
    '2. #2 1 2 0 0.5 0 0',
    '3. #3 0.5 2.5 0 0.75 0 0',
  ]);
});

test('a board without a result counts for nothing', () => {
  const [, second] = rank('swiss', 4, 'buchholz', ['1w3 4d2', '2?1 3w4']);
  expect(second).toMatchObject({ entrant: '1', points: 1, tieBreaks: { buchholz: 1 } });
  expect(second.rounds[1]).toEqual({ opponent: '2', seat: 'player2', result: null, points: 0 });
});

describe('direct', () => {
  test('is 0 unless every pair of the tied entrants has played', () => {
    expect(tableOf('swiss', 4, 'direct', ['2w1 3w4', '1w4 2X3']).slice(0, 3)).toEqual([
      '1. #1 1 0',
      '1. #2 1 0',
      '1. #3 1 0',
    ]);
  });

  test('counts only those whom the tie-breaks before it have left tied', () => {
    const rounds = ['2w1 3W4', '1w4 2X3'];
    expect(tableOf('swiss', 4, 'wins direct', rounds).slice(0, 3)).toEqual([
      '1. #2 1 1 1',
      '2. #1 1 1 0',
      '3. #3 1 0 0',
    ]);
  });

  test('adds up both games of a double round robin', () => {
    expect(tableOf('round_robin', 2, 'direct', ['1w2', '2w1'])).toEqual(['1. #1 1 1', '1. #2 1 1']);
  });
});

test('entrants who are equal share a rank and go by seed, and the next rank is skipped', () => {
  expect(tableOf('swiss', 4, '', ['4w1 3w2'])).toEqual([
    '1. #3 1',
    '1. #4 1',
    '3. #1 0',
    '3. #2 0',
  ]);
});
