/** Rated games that end while real servers are killed. */
import { ADMIN_TOKEN, newUsers, RATED, startedGame } from '../../support/accounts';
import { freshDatabaseUrl, freshFolder, POSTGRES_URL } from '../../support/database';
import { eventually } from '../../support/eventually';
import { serve } from '../../support/process';

const KILLS = 2;
const GAMES_PER_KILL = 12;

test('SIGKILL as rated games end leaves each one counted exactly once', async () => {
  const env = { ADMIN_TOKEN, DATABASE_URL: await freshDatabaseUrl() };
  const start = () => serve(freshFolder(), env);
  // On PostgreSQL a second server stays up, and competes to count the same games.
  const [first, survivor] = await Promise.all([start(), POSTGRES_URL ? start() : null]);
  let server = first;
  const users = await newUsers(server.client, 3);
  const acknowledged = [];

  for (let kills = 0; kills < KILLS; kills++) {
    const { child, client, ended } = server;
    const games = await Promise.all(
      Array.from({ length: GAMES_PER_KILL }, async (_, index) => {
        const [winner, loser] = [users[index % 3], users[(index + 1) % 3]];
        return { id: (await startedGame(client, winner, loser, RATED)).id, loser };
      }),
    );
    // A game is counted after its end is answered, so the first answer is the moment to kill.
    await Promise.allSettled(
      games.map(async ({ id, loser }, index) => {
        const via = survivor && index % 2 ? survivor.client : client;
        await via.act(id, { type: 'resign' }, loser.as);
        acknowledged.push(id);
        if (via === client) child.kill('SIGKILL');
      }),
    );
    expect(child.killed).toBe(true);
    await ended;
    server = await start();
  }

  const { client } = server;
  const { games } = await client.read('/games?status=finished&limit=100');
  expect(games.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  const seatsOf = (name) =>
    games.flatMap(({ id, players }) =>
      ['player1', 'player2']
        .filter((seat) => players[seat].account === name)
        .map((seat) => ({ id, seat })),
    );

  // Asking for a game's ratings would count it, so first the servers must do that unasked.
  for (const { name } of users) {
    await eventually(async () => {
      const { ratings } = await client.read(`/accounts/${name}`);
      expect(ratings.freestyle?.games ?? 0).toBe(seatsOf(name).length);
    });
  }
  for (const { name } of users) {
    const { history } = await client.read(`/accounts/${name}/ratings?limit=100`);
    const steps = history.map(
      ({ rating }, index) => `${history[index + 1]?.rating ?? 1500} to ${rating}`,
    );
    const changes = await Promise.all(
      seatsOf(name).map(async ({ id, seat }) => (await client.read(`/games/${id}/ratings`))[seat]),
    );
    expect(changes.map(({ before, after }) => `${before} to ${after}`).sort()).toEqual(
      steps.sort(),
    );
  }
});
