import { useServer } from '../../support/server';

const server = useServer();
const judge = (moves, rules = 'renju') =>
  server.post('/position', { rules, moves: moves.split(' ') });

const BEFORE_DOUBLE_THREE = 'f8 a1 g8 a3 h9 a5 h10 a7';
const FIVE = 'h8 a1 h9 a3 h10 a5 h11 a7 h12';

test('an empty request gives the empty board', async () => {
  const { body } = await server.post('/position', {});
  expect(body).toMatchObject({ number: 0, lastMove: null, result: null });
  expect(body.board).toEqual(Array(15).fill('.'.repeat(15)));
});

test('forbidden points depend on the rules', async () => {
  expect((await judge(BEFORE_DOUBLE_THREE)).body.forbidden).toEqual([
    { point: 'h8', row: 8, col: 8, reason: 'double_three' },
  ]);
  expect((await judge(`${BEFORE_DOUBLE_THREE} h8`, 'freestyle')).status).toBe(200);
});

test('a five gives the result', async () => {
  const { result } = (await judge(FIVE)).body;
  expect(result).toMatchObject({ winner: 'black', reason: 'five' });
  expect(result.line.toSorted()).toEqual(['h10', 'h11', 'h12', 'h8', 'h9']);
});

test.each([
  ['h8 h8', 422, 'occupied', 2],
  ['h8 z1', 422, 'out_of_bounds', 2],
  [`${BEFORE_DOUBLE_THREE} h8`, 422, 'forbidden_move', 9],
  [`${FIVE} a9`, 409, 'game_over', 10],
])('%s is refused with the number of the move', async (moves, status, code, moveNumber) => {
  expect((await judge(moves)).body).toMatchObject({ status, code, moveNumber });
});
