import { QUEUE_LIMITS, THREADS_PER_LANE } from '../../../src/players/pool';
import { REVIEW_VERSION, reviewGame } from '../../../src/players/reviewer';
import { ReviewStore } from '../../../src/store/analysis/review-store';
import { ADMIN, newUser, startedGame, startStaffedServer } from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { evenReview, MISSED, POSITION, SOLUTION, words } from '../../support/puzzles';
import { withRows } from '../../support/rows';
import { inlineSearches } from '../../support/searches';

const REVIEWER = '../../../src/players/reviewer';
jest.mock('../../../src/players/reviewer', () => ({
  ...jest.requireActual('../../../src/players/reviewer'),
  reviewGame: jest.fn(),
}));

let server, searches;
beforeEach(async () => {
  searches = inlineSearches();
  jest.mocked(reviewGame).mockImplementation(async (game) => evenReview(game));
  server = await startStaffedServer();
});

const puzzlesOf = async ({ id }) => (await server.read(`/games/${id}/puzzles`)).puzzles;
const missedIn = async (game) =>
  (await puzzlesOf(game)).find(({ moves }) => moves.length === POSITION.length);
const newPuzzle = async (settings = {}) =>
  missedIn(await server.create({ moves: MISSED, visibility: 'public', ...settings }));
const attempt = ({ id }, moves, headers = {}) =>
  server.post(`/puzzles/${id}/attempts`, { moves }, headers);

async function drawn(query, headers = {}) {
  const reply = await server.get(`/puzzles/next${query}`, headers);
  if (reply.status !== 200) expectProblem(reply, 404, 'puzzle_not_found');
  return reply.body.gameId;
}

test('a real review finds the missed win, which can be read after a restart', async () => {
  const real = jest.requireActual(REVIEWER).reviewGame;
  // Tactics this plain need few nodes.
  jest
    .mocked(reviewGame)
    .mockImplementation((game, run) => real(game, (job) => run({ ...job, nodes: 500 })));
  const puzzle = await newPuzzle();
  expect(puzzle).toEqual({
    id: expect.stringMatching(/^[\w-]{22}$/),
    gameId: expect.any(String),
    rules: 'freestyle',
    size: 15,
    moves: POSITION,
    toMove: 'black',
    kind: 'vcf',
    length: 3,
    missed: true,
  });
  await server.restart();
  expect(await server.read(`/puzzles/${puzzle.id}`)).toEqual(puzzle);
});

test('what is not there, or not ready, says so', async () => {
  const playing = await server.create();
  expectProblem(await server.get(`/games/${playing.id}/puzzles`), 409, 'game_not_finished');
  for (const id of ['none', '%00', 'a'.repeat(22)]) {
    expectProblem(await server.get(`/puzzles/${id}`), 404, 'puzzle_not_found');
    expectProblem(await attempt({ id }, []), 404, 'puzzle_not_found');
  }
  expectProblem(await server.get('/puzzles/next?mine=true'), 401, 'token_required');
  searches.isHeld = true;
  const { id } = await server.create({ moves: MISSED });
  expect((await server.get(`/games/${id}/puzzles?wait=false`)).status).toBe(202);
});

test('an attempt goes on, is solved, or fails with a solution', async () => {
  const puzzle = await newPuzzle();
  const verdict = async (line) => (await attempt(puzzle, words(line))).body;
  const blank = { reply: null, solution: null, solutionAfter: null };
  expect(await verdict('K8')).toEqual({ ...blank, status: 'continue', reply: 'l8' });
  expect(await verdict('l8')).toEqual({ ...blank, status: 'continue', reply: 'k8' });
  expect(await verdict(SOLUTION.join(' '))).toEqual({ ...blank, status: 'solved' });
  for (const line of ['', 'a1', 'pass', 'k8 l8 a1', 'a1 a2 k8 l8 k7 k6 k11']) {
    const { status, solution, solutionAfter } = await verdict(line);
    expect([status, solutionAfter]).toEqual(['failed', line === 'k8 l8 a1' ? 2 : 0]);
    const moves = [...POSITION, ...words(line).slice(0, solutionAfter), ...solution];
    expect((await server.create({ moves })).result.winner).toBe('black');
  }
  expect((await server.post(`/puzzles/${puzzle.id}/attempts`)).body.status).toBe('failed');
});

test('a line that cannot be judged is refused, with the move at fault', async () => {
  const puzzle = await newPuzzle({ rules: 'renju' });
  const send = (line) => attempt(puzzle, words(line));
  expectProblem(await send('k8 h8 k7'), 422, 'occupied', { moveNumber: 2 });
  expectProblem(await send('p1'), 422, 'out_of_bounds', { moveNumber: 1 });
  expectProblem(await send('k8 l8 k7 k6 k11 a1'), 409, 'game_over', { moveNumber: 6 });
  expectProblem(await send('k8 l8'), 400, 'invalid_request');
  expectProblem(await send('l5 a1 l9 a3 l10 a5 l8'), 422, 'forbidden_move', { moveNumber: 7 });
});

test('attempts wait in a queue that has a limit', async () => {
  const puzzle = await newPuzzle();
  searches.isHeld = true;
  const room = THREADS_PER_LANE + QUEUE_LIMITS.background;
  const replies = Array.from({ length: room + 1 }, () => attempt(puzzle, ['k8']));
  expectProblem(await Promise.race(replies), 503, 'unavailable', { kind: 'overloaded' });
  for (let count = 0; count < room; count++) (await searches.next()).finish();
  expect((await Promise.all(replies)).filter(({ status }) => status === 200)).toHaveLength(room);
});

test('the next puzzle obeys the filters, and is never from an unlisted game', async () => {
  await newPuzzle({ visibility: 'unlisted' });
  expect(await drawn('')).toBeUndefined();
  const [standard, caro] = [
    await newPuzzle({ rules: 'standard' }),
    await newPuzzle({ rules: 'caro' }),
  ];
  expect(await drawn('?rules=standard')).toBe(standard.gameId);
  expect(await drawn('?rules=caro')).toBe(caro.gameId);
  expect(await drawn('?rules=freestyle')).toBeUndefined();
  expect((await server.read('/puzzles/next?kind=vcf')).kind).toBe('vcf');
});

test("an account's own puzzles are those of its seats and imports, until it solves them", async () => {
  const [mei, bo, stranger] = [await newUser(server), await newUser(server), await newUser(server)];
  const played = await startedGame(server, mei, bo, { moves: MISSED, visibility: 'unlisted' });
  const upload = await server.post(
    '/games/import?rules=standard&visibility=unlisted',
    MISSED.join(' '),
    mei.as,
  );
  const [imported] = upload.body.imported;
  const [puzzle] = [await missedIn(played), await missedIn(imported)];

  const own = '?mine=true&kind=vcf&rules=';
  expect(await drawn(`${own}standard`, mei.as)).toBe(imported.id);
  expect(await drawn(`${own}standard`, bo.as)).toBeUndefined();
  expect(await drawn('?mine=true', stranger.as)).toBeUndefined();
  expect(await drawn('', mei.as)).toBeUndefined();

  await attempt(puzzle, [], mei.as);
  expect(await drawn(`${own}freestyle`, mei.as)).toBe(played.id);
  for (let times = 0; times < 2; times++)
    expect((await attempt(puzzle, SOLUTION, mei.as)).status).toBe(200);
  expect(await drawn(`${own}freestyle`, mei.as)).toBeUndefined();
  expect(await drawn(`${own}freestyle`, bo.as)).toBe(played.id);
});

test('a later engine replaces the review, and a solved puzzle stays solved', async () => {
  const mei = await newUser(server);
  const puzzle = await newPuzzle();
  await attempt(puzzle, SOLUTION, mei.as);
  await withRows(server, async (tx) => {
    await tx.review.updateMany({ data: { engineVersion: 1 } });
    const old = await tx.puzzle.update({ where: { id: puzzle.id }, data: { length: 9 } });
    return tx.puzzle.create({ data: { ...old, id: 'b'.repeat(22), moves: 'h8' } });
  });
  expect(await missedIn({ id: puzzle.gameId })).toEqual(puzzle);
  expect((await server.get(`/puzzles/${'b'.repeat(22)}`)).status).toBe(404);
  expect(await drawn('?kind=vcf', mei.as)).toBeUndefined();
  expect(await drawn('?kind=vcf')).toBe(puzzle.gameId);
  expect(await withRows(server, (tx) => tx.review.findMany())).toMatchObject([
    { engineVersion: REVIEW_VERSION },
  ]);
});

test('deleting an account or a game removes what belongs to it', async () => {
  const [mei, bo] = [await newUser(server), await newUser(server)];
  const game = await startedGame(server, mei, bo, { moves: MISSED, visibility: 'unlisted' });
  const puzzle = await missedIn(game);
  for (const user of [mei, bo]) await attempt(puzzle, SOLUTION, user.as);
  const rows = () =>
    withRows(server, async (tx) => ({
      solvers: (await tx.solvedPuzzle.findMany()).map(({ account }) => account),
      audiences: [...new Set((await tx.puzzleOffer.findMany()).map(({ audience }) => audience))],
    }));

  await server.delete(`/accounts/${mei.name}`, ADMIN);
  expect(await rows()).toEqual({ solvers: [bo.name], audiences: [bo.name] });
  await server.delete(`/games/${game.id}`, ADMIN);
  expect(await rows()).toEqual({ solvers: [], audiences: [] });
  expectProblem(await server.get(`/puzzles/${puzzle.id}`), 404, 'puzzle_not_found');
});

test("puzzles that could not be stored yet are still in their game's list", async () => {
  jest.spyOn(ReviewStore.prototype, 'save').mockRejectedValue(new Error('The disk is full.'));
  expect((await newPuzzle()).missed).toBe(true);
});
