import { bergerRound, roundsPerCycle } from '../../src/pairing/berger';
import { boardsInWords, numbers } from './rounds';

const cycleOf = (count, from = 1) =>
  numbers(roundsPerCycle(count)).map((_, index) => bergerRound(numbers(count), from + index));

test.each([
  [2, ['1-2']],
  [4, ['1-4 2-3', '4-3 1-2', '2-4 3-1']],
  [6, ['1-6 2-5 3-4', '6-4 5-3 1-2', '2-6 3-1 4-5', '6-5 1-4 2-3', '3-6 4-2 5-1']],
])('the table for %i is the standard one', (count, table) => {
  expect(cycleOf(count).map(boardsInWords)).toEqual(table);
});

test('in an odd field, whoever would meet the highest number has the bye', () => {
  expect(cycleOf(5).map((round) => `${boardsInWords(round)} ${round.bye}`)).toEqual([
    '2-5 3-4 1',
    '5-3 1-2 4',
    '3-1 4-5 2',
    '1-4 2-3 5',
    '4-2 5-1 3',
  ]);
});

test.each([3, 7, 8, 21, 40])(
  'among %i, each pair meets once, and seats are shared evenly',
  (count) => {
    const rounds = cycleOf(count);
    for (const { boards, bye } of rounds) {
      const present = [...boards.flatMap(Object.values), ...(bye ? [bye] : [])];
      expect(present.sort()).toEqual(numbers(count).sort());
    }
    const boards = rounds.flatMap(({ boards }) => boards);
    const pairs = new Set(boards.map((board) => Object.values(board).sort().join()));
    expect(pairs.size).toBe((count * (count - 1)) / 2);
    for (const id of numbers(count)) {
      const firsts = boards.filter(({ player1 }) => player1 === id).length;
      expect(Math.abs(2 * firsts - (count - 1))).toBeLessThanOrEqual(1);
    }
  },
);

test.each([5, 6])('the second cycle of %i repeats the first with the seats exchanged', (count) => {
  const exchanged = (round) => [boardsInWords(round).replace(/(\d)-(\d)/g, '$2-$1'), round.bye];
  expect(cycleOf(count, 6).map((round) => [boardsInWords(round), round.bye])).toEqual(
    cycleOf(count).map(exchanged),
  );
});
