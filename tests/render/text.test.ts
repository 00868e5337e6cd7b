import { makeText } from '../../src/render/text';
import { makePoint } from '../../src/rules/point';
import { pictureOf, SIZES } from './pictures';

const textOf = (parts) => makeText(pictureOf(parts));

test('a won game', () => {
  const game = { size: 5, moves: 'a1 a2 b2 a3 d4 b1 e5 c1 c3', winningStones: 'a1 b2 c3 d4 e5' };
  expect(textOf({ ...game, black: '花月', caption: 'Black wins.' }).split('\n')).toEqual([
    '    1  2  3  4  5',
    ' 1  .  .  .  . [X] 5',
    ' 2  .  .  . [X] .  4',
    ' 3  O  . (X) .  .  3',
    ' 4  O [X] .  .  .  2',
    ' 5 [X] O  O  .  .  1',
    '    a  b  c  d  e',
    '',
    '(X) last move: c3   [X] winning line',
    'Black (X): 花月',
    'White (O)',
    'Black wins.',
    '',
  ]);
});

test('an empty board has no legend', () => {
  expect(textOf({}).split('\n\n')[1]).toBe('Black (X), White (O)\nBlack to move.\n');
});

test('offers and forbidden points are marked and explained', () => {
  const text = textOf({ forbidden: 'a15', offers: 'b15 d15' });
  expect(text).toContain('\n 1  #  ?  .  ?  .');
  expect(text).toContain('\n? offered fifth move   # forbidden to Black\n');
});

test('after a pass no stone is the last move', () => {
  const [grid, notes] = textOf({ moves: 'h8 pass' }).split('\n\n');
  expect(grid).not.toContain('(');
  expect(notes).toMatch(/^last move: pass\n/);
});

test.each(SIZES)('on a board of %i a stone lines up with all four of its labels', (size) => {
  for (let line = 1; line <= size; line++) {
    const point = makePoint({ row: line, col: line }, size);
    const lines = textOf({ size, moves: point }).split('\n');
    const upToStone = lines[line].indexOf('X') + 1;
    expect(lines[0].slice(0, upToStone)).toMatch(new RegExp(` ${line}$`));
    expect(lines[size + 1][upToStone - 1]).toBe(point[0]);
    expect(lines[line]).toMatch(new RegExp(`^ ?${line} .* ${point.slice(1)}$`));
  }
});

test("users' text can add neither lines nor escape sequences", () => {
  const hostile = 'a\n\x1b[2J\u202eb';
  const text = textOf({ black: hostile, white: hostile, caption: hostile });
  const shown = 'a \ufffd[2J\ufffdb';
  expect(text.split('\n\n')[1]).toBe(`Black (X): ${shown}\nWhite (O): ${shown}\n${shown}\n`);
});
