import { useServer } from '../../support/server';

const server = useServer();

const AS_TEXT = { Accept: 'text/plain' };

async function linesOf(path) {
  const { text, headers } = await server.get(path, AS_TEXT);
  expect(headers['content-type']).toBe('text/plain; charset=utf-8');
  return text
    .replace(/\d{4}-\S+Z/g, 'TIME')
    .split('\n')
    .slice(0, -1);
}

test('the history has one line an event, and the moves one a move that stands', async () => {
  const { id } = await server.create({ rules: 'renju', opening: 'yamaguchi', takebacks: true });
  await server.play(id, 'h8 h9 h7');
  await server.act(id, { type: 'declare', count: 2 });
  await server.act(id, { type: 'choose_color', color: 'white' });
  await server.play(id, 'h6');
  await server.act(id, { type: 'offer', points: ['i8', 'i9'] });
  await server.act(id, { type: 'select', point: 'i9' });
  await server.play(id, 'a1');
  await server.act(id, { type: 'undo', player: 'white' });
  await server.play(id, 'pass');
  await server.act(id, { type: 'resign', player: 'black' });

  expect((await linesOf(`/games/${id}/history`)).slice(2)).toEqual([
    '  3  TIME  player1 plays h7 as move 3, for Black.',
    '  4  TIME  player1 declares 2 fifth moves.',
    '  5  TIME  player2 takes White.',
    '  6  TIME  player2 plays h6 as move 4, for White.',
    '  7  TIME  player1 offers i8 i9.',
    '  8  TIME  player2 selects i9 as move 5, for Black.',
    '  9  TIME  player2 plays a1 as move 6, for White.',
    ' 10  TIME  player2 takes back 1 move.',
    ' 11  TIME  player2 passes as move 6, for White.',
    ' 12  TIME  player1 resigns. White wins by resignation.',
  ]);
  expect((await linesOf(`/games/${id}/moves`)).slice(3)).toEqual([
    '  4. White h6',
    '  5. Black i9',
    '  6. White pass',
  ]);
});

test('a name can neither drive the terminal nor add a line', async () => {
  const player1 = { name: 'A\u001b[2J\nB\u202e' };
  const { id } = await server.create({ player1, moves: ['h8'] });
  const lines = await linesOf(`/games/${id}/history`);
  expect(lines).toEqual([expect.stringMatching(/ player1 \(A\ufffd\[2J B\ufffd\) plays h8/)]);
});

test('JSON stays the default', async () => {
  const { id } = await server.create({ moves: ['h8'] });
  const { body } = await server.get(`/games/${id}/moves`, {
    Accept: 'application/json, text/plain, */*',
  });
  expect(body.moves).toHaveLength(1);
});
