import { TournamentStore } from '../../src/store/tournaments/tournament-store';
import { bearer, expectProblem } from '../support/client';
import { eventually } from '../support/eventually';
import { newTournament, tournamentOn } from '../support/tournaments';
import { startServers } from './cluster';

async function onThreeServers(count, settings = {}) {
  const servers = await startServers(3);
  const tournament = await newTournament(servers[0], count, settings);
  return { servers, through: servers.map((server) => tournamentOn(server, tournament)) };
}

test('servers that race pair one round, and results through all of them reach every stream', async () => {
  const { servers, through } = await onThreeServers(12, { rounds: 1 });
  const stream = await servers[2].stream(`${through[2].path}/events`);
  const replies = await Promise.all(
    through.map((each) => each.send('POST', '/rounds', { number: 1 })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect((await servers[1].read('/games')).games).toHaveLength(6);

  const { boards } = await through[1].read('/rounds/1');
  await Promise.all(
    boards.map((board, index) =>
      index < 3
        ? through[index % 2].resign(board, 'player1')
        : through[index % 2].put(1, board.number, { result: '+-' }),
    ),
  );
  while (!(await stream.nextFrame()).includes('"status":"finished"'));
  for (const each of through)
    expect(await each.results(1)).toEqual(['0-1', '0-1', '0-1', '+-', '+-', '+-']);
});

test('entries through several servers are all kept, each with a seed of its own', async () => {
  const { through } = await onThreeServers(2);
  await through[0].pair();
  const late = await Promise.all(
    [0, 1, 2, 0, 1, 2].map((index) => through[index].enter({ name: 'Late' })),
  );
  expect(late.map(({ seed }) => seed).sort()).toEqual([3, 4, 5, 6, 7, 8]);
});

test('a round that is due is paired once', async () => {
  const { servers, through } = await onThreeServers(4, { nextRoundAfterMs: 5000 });
  await through[0].finish(await through[0].pair());
  await eventually(async () => {
    for (const server of servers) server.time.advance(5000);
    expect((await through[1].read()).round).toBe(2);
  });
  expect((await servers[2].read('/games')).games).toHaveLength(4);
});

test('a result that has ended its game is not refused for a change through another server', async () => {
  const { through } = await onThreeServers(2);
  await through[0].pair();
  const { save } = TournamentStore.prototype;
  jest.spyOn(TournamentStore.prototype, 'save').mockImplementationOnce(async function (...args) {
    await through[1].send('PATCH', '', { name: 'Renamed' });
    return save.apply(this, args);
  });
  const headers = { ...through[0].as, 'If-Match': `"${(await through[0].read()).version}"` };
  const { body } = await through[0].send('PUT', '/rounds/1/boards/1', { result: '+-' }, headers);
  expect(body.boards[0].result).toBe('+-');
});

test('a token replaced through one server stops at once on another', async () => {
  const { servers, through } = await onThreeServers(2);
  const [{ gameId, player1 }] = (await through[0].pair()).boards;
  const lost = through[0].asEntrant(player1);
  await servers[1].read(`/games/${gameId}/seat`, lost);
  const { token } = (await through[0].send('POST', `/entrants/${player1}/token`)).body;
  expectProblem(
    await servers[1].post(`/games/${gameId}/moves`, { move: 'h8' }, lost),
    401,
    'invalid_token',
  );
  await servers[1].play(gameId, 'h8', bearer(token));
});

test('a server that cached a round sees it taken back and paired anew', async () => {
  const { servers, through } = await onThreeServers(4);
  await through[0].finish(await through[0].pair());
  const [old] = (await through[1].pair()).boards;
  await through[0].send('DELETE', '/rounds/2');
  const again = await through[0].pair();
  expect(await through[1].read('/rounds/2')).toEqual(again);
  expectProblem(await servers[1].get(`/games/${old.gameId}`), 404, 'game_not_found');
});
