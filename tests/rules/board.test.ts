import { Board } from '../../src/rules/board';
import { allPoints, colored, movesOf, pointsOf } from './positions';

test('a board shows its stones from the top and skips passes', () => {
  const board = Board.from(5, movesOf('a5 pass c3 e1', 5));
  expect(board.rows()).toEqual(['X....', '.....', '..X..', '.....', '....O']);
  expect(pointsOf('a5 e1 b2', 5).map((p) => board.colorAt(p))).toEqual(['black', 'white', null]);
});

test('a board is full only when its last point is taken', () => {
  const [last, ...others] = allPoints(5);
  const board = Board.from(5, colored(others, 'black'));
  expect(board.isFull()).toBe(false);
  board.place(last, 'white');
  expect(board.isFull()).toBe(true);
});
