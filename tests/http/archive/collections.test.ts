import { expectProblem } from '../../support/client';
import { useServer } from '../../support/server';

const server = useServer();
const event = 'Cup <&> (;B[aa])';
let games;

beforeAll(async () => {
  const make = (black, white, moves, settings) =>
    server.create({
      player1: { name: black },
      player2: { name: white },
      info: { event, playedAt: '2019-03-04' },
      moves,
      ...settings,
    });
  const large = await make('Bo', 'Ren', ['a19'], { size: 19 });
  const { id } = await make('李小梅', 'Bo', ['h8', 'h9'], { rules: 'renju' });
  const resigned = await server.act(id, { type: 'resign', player: 'white' });
  games = [await make('Bo', null, ['h8', 'i9', 'pass']), resigned, large];
  await server.create({ moves: ['a1'] });
});

const essentials = ({ rules, size, moves, players, info, result }) => [
  rules,
  size,
  moves.map(({ point }) => point),
  [players.player1.name, players.player2.name],
  info,
  result?.winner ?? null,
];

test.each([
  ['json', 'jsonl', 3],
  ['sgf', 'sgf', 3],
  ['rif', 'rif', 2],
])('a search exported as %s is one file that reads back', async (format, extension, count) => {
  const file = await server.get(`/games/export?${new URLSearchParams({ format, event })}`);
  expect(file.headers['content-disposition']).toContain(`gomoku-games.${extension}`);
  const { imported, failed } = (await server.post('/games/import?visibility=unlisted', file.text))
    .body;
  const copies = await Promise.all(imported.map(({ id }) => server.game(id)));
  expect(failed).toEqual([]);
  expect(copies.map(essentials)).toEqual(games.slice(0, count).map(essentials));
});

test('a rif file names the game that it cannot hold, and the cause', async () => {
  const { text } = await server.get('/games/export?format=rif');
  expect(decodeURI(text)).toContain(
    `<!-- Left out: /games/${games[2].id} because rif holds 15x15 games only`,
  );
});

test('a format that holds only one game is refused', async () => {
  expectProblem(await server.get('/games/export?format=psq'), 400, 'invalid_request', {
    errors: [{ path: 'format' }],
  });
});
