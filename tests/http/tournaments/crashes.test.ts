import { SCORING_SWEEP_MS } from '../../../src/service/tournaments/board-results';
import { unavailable } from '../../../src/store/database/connection';
import { OutboxStore } from '../../../src/store/jobs/outbox-store';
import { TournamentStore } from '../../../src/store/tournaments/tournament-store';
import { expectProblem } from '../../support/client';
import { freshDatabaseUrl, freshFolder, POSTGRES_URL } from '../../support/database';
import { eventually } from '../../support/eventually';
import { serve } from '../../support/process';
import { startTestServer } from '../../support/server';
import { newTournament, tournamentOn } from '../../support/tournaments';

afterEach(() => jest.restoreAllMocks());

const failing = (store, method) =>
  jest.spyOn(store.prototype, method).mockRejectedValue(unavailable(new Error('the disk is full')));

test('SIGKILL as a round ends and the next is paired leaves one game and one result on each board', async () => {
  const env = { DATABASE_URL: await freshDatabaseUrl() };
  const start = () => serve(freshFolder(), env);
  // On PostgreSQL a second server stays up, and competes to score the games and pair the rounds.
  let [server] = await Promise.all([start(), POSTGRES_URL ? start() : null]);
  let tournament = await newTournament(server.client, 12, { rounds: 3, nextRoundAfterMs: 0 });
  await tournament.pair();

  for (const number of [1, 2, 3]) {
    const { boards } = await eventually(() => tournament.read(`/rounds/${number}`));
    const { child, ended } = server;
    const resignations = boards.map((board) => tournament.resign(board, 'player2'));
    // Round 1 dies with games yet to be scored, and round 2 with the next being paired.
    await Promise[number === 1 ? 'any' : 'all'](resignations);
    if (number === 2) tournament.send('POST', '/rounds', { number: 3 }).catch(() => {});
    child.kill('SIGKILL');
    await Promise.allSettled([ended, ...resignations]);
    server = await start();
    tournament = tournamentOn(server.client, tournament);
    for (const board of boards)
      if (!(await server.client.game(board.gameId)).result)
        await tournament.resign(board, 'player2');
  }

  await eventually(async () => expect((await tournament.read()).status).toBe('finished'));
  const rounds = await Promise.all([1, 2, 3].map((number) => tournament.read(`/rounds/${number}`)));
  const { games } = await server.client.read('/games?limit=100');
  expect(
    rounds.flatMap(({ boards }) => boards.map((board) => `${board.gameId} ${board.result}`)).sort(),
  ).toEqual(games.map(({ id }) => `${id} 1-0`).sort());
  expect(games).toHaveLength(18);
}, 120_000);

test("a game that is scored a second time does not undo the arbiter's correction", async () => {
  const server = await startTestServer();
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  const consume = failing(OutboxStore, 'consume');
  await tournament.resign(board, 'player1');
  expect(await tournament.results(1)).toEqual(['0-1']);
  await tournament.put(1, 1, { result: '1-0' });
  await server.stop();
  consume.mockRestore();
  await server.start();
  await server.time.untilTimers(SCORING_SWEEP_MS);
  expect(await tournament.results(1)).toEqual(['1-0']);
});

test("a crash between ending a game and writing its board loses none of the arbiter's result", async () => {
  const server = await startTestServer();
  const tournament = await newTournament(server, 2);
  await tournament.pair();
  const save = failing(TournamentStore, 'save');
  expectProblem(await tournament.put(1, 1, { result: '--' }), 503, 'unavailable');
  await server.stop();
  save.mockRestore();
  await server.start();
  await eventually(async () => expect(await tournament.results(1)).toEqual(['--']));
});

test('a round whose transaction fails leaves no game behind', async () => {
  const server = await startTestServer();
  const tournament = await newTournament(server, 4);
  const { save } = TournamentStore.prototype;
  // An entrant without a name breaks a constraint after the games have been written.
  jest
    .spyOn(TournamentStore.prototype, 'save')
    .mockImplementationOnce(function (before, after, games) {
      return save.call(
        this,
        before,
        { ...after, entrants: [{ ...after.entrants[0], name: null }] },
        games,
      );
    });
  expectProblem(await tournament.send('POST', '/rounds'), 503, 'unavailable');
  expect([(await tournament.read()).round, (await server.read('/games')).games]).toEqual([0, []]);
  expect((await tournament.pair()).number).toBe(1);
});

test('a write that seems to fail but has committed is seen by readers and streams', async () => {
  const server = await startTestServer();
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  const stream = await server.stream(`${tournament.path}/events`);
  await stream.nextFrame();
  const { save } = TournamentStore.prototype;
  jest.spyOn(TournamentStore.prototype, 'save').mockImplementationOnce(async function (...args) {
    await save.apply(this, args);
    throw unavailable(new Error('the answer was lost'));
  });
  expectProblem(await tournament.send('DELETE', '/rounds/1'), 503, 'unavailable');
  expect(await stream.nextFrame()).toContain('"round":null');
  expectProblem(await server.get(`/games/${board.gameId}`), 404, 'game_not_found');
});
