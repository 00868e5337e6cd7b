import { NAMED_OPENINGS, nameOpening } from '../../src/rules/opening-names';
import { movesOf, readCases, turnsOf } from './positions';

const OPENINGS = readCases('openings.jsonl');

test.each(OPENINGS)('$code $name is named in all eight orientations', ({ moves, ...name }) => {
  for (const turn of turnsOf(15)) expect(nameOpening(movesOf(moves).map(turn), 15)).toEqual(name);
});

test('the list holds the 26 and no others', () => {
  expect(OPENINGS).toHaveLength(26);
  expect(NAMED_OPENINGS.map((entry) => ({ ...entry, moves: entry.moves.join(' ') }))).toEqual(
    OPENINGS,
  );
});

test('later moves do not change the name', () => {
  expect(nameOpening(movesOf('h8 h9 i9 a1 pass'), 15)?.code).toBe('D4');
});

test.each([
  ['an empty board', ''],
  ['two stones', 'h8 h9'],
  ['a first stone off centre', 'g8 g9 h9'],
  ['a second stone outside the 3x3', 'h8 h10 i9'],
  ['a third stone outside the 5x5', 'h8 h9 h11'],
  ['a pass among the first three moves', 'h8 pass h9 i9'],
])('%s has no name', (_, moves) => {
  expect(nameOpening(movesOf(moves), 15)).toBeNull();
});

test('only 15x15 has names', () => {
  expect(nameOpening(movesOf('h8 h9 i9', 19), 19)).toBeNull();
  expect(nameOpening(movesOf('j10 j11 k11', 19), 19)).toBeNull();
});
