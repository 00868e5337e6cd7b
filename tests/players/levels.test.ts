import { LEVELS } from '../../src/players/levels';
import { makePoint } from '../../src/rules/point';
import { drawn, ONLY_A_FOUL_LEFT, setUp } from '../engine/positions';
import { searcherOf } from './searchers';

const SEEDS = [1, 2, 3, 4];

test('the levels are numbered from 1 to 8', () => {
  expect(LEVELS.map(({ level }) => level)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

describe.each(LEVELS)('level $level', (level) => {
  const choices = (moves, rules = 'freestyle') =>
    SEEDS.map((seed) => makePoint(searcherOf(level, { rules, seed }).move(moves), 15));

  test.each([
    ['takes a five before it blocks one', 'e8 f8 g8 h8 d4', 'd8 e4 f4 g4 h4', ['i8']],
    ['blocks a four before it makes an open one', 'f8 g8 h8 d4', 'e4 f4 h4 i4', ['g4']],
    ['blocks an open three', 'a1 o15 a15', 'g8 h8 i8', ['f8', 'j8']],
    ['blocks a split three', 'a1 o15 a15', 'f8 g8 i8', ['e8', 'h8', 'j8']],
    ['makes an open four before it blocks a three', 'g8 h8 i8', 'g2 h2 i2', ['f8', 'j8']],
  ])('%s', (_, black, white, right) => {
    for (const point of choices(setUp(black, white, 'black'))) expect(right).toContain(point);
  });

  test('leaves a forbidden point alone, and passes if there is no other', () => {
    expect(choices(setUp('g8 i8 h7 h9', 'a1 a15 o1 o15', 'black'), 'renju')).not.toContain('h8');
    const searcher = searcherOf(level, { rules: 'renju', size: 6 });
    expect(searcher.move(drawn(ONLY_A_FOUL_LEFT, 'black'))).toBeNull();
  });
});

test.each(LEVELS.slice(0, 4))('level $level varies its games', (level) => {
  const games = SEEDS.map((seed) => {
    const searcher = searcherOf(level, { seed });
    const moves = [];
    while (moves.length < 8) moves.push(searcher.move(moves));
    return JSON.stringify(moves);
  });
  expect(new Set(games).size).toBeGreaterThan(2);
});
