import { expectProblem } from '../support/client';
import { Crowd } from '../support/crowd';
import { freshDatabaseUrl, freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { serverOn, sqlOn, startRelay } from './cluster';

let url, relay;

beforeEach(async () => {
  url = await freshDatabaseUrl();
  relay = await startRelay(url);
});

const pointsIn = ({ events }) => events.map(({ point }) => point);

test('a process that loses its database under load gives 503, loses nothing and recovers', async () => {
  const { client, child, ended } = await serve(freshFolder(), { DATABASE_URL: relay.url });
  const crowd = await Crowd.gather(client, 10);
  const stops = await crowd.play(client.url, (count) => count < 50 || relay.cut() || true);
  expect(stops).toMatchObject(
    crowd.games.map(() => ({ status: 503, headers: { 'retry-after': '1' } })),
  );
  for (const path of ['/health', '/games', `/games/${crowd.games[0].id}`])
    expectProblem(await client.get(path), 503, 'unavailable');

  relay.mend();
  await client.read('/health');
  await crowd.expectKept(client, { unanswered: 1 });
  expect(await crowd.play(client.url, (count) => count < 20)).toEqual([]);
  child.kill('SIGTERM');
  const { code, stdout, stderr } = await ended;
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('The database is not available');
  expect(stdout).not.toContain(new URL(url).password);
});

test('a process that is killed under load loses nothing, and another plays on', async () => {
  const { client, child } = await serve(freshFolder(), {
    DATABASE_URL: `${url}&application_name=doomed`,
  });
  const [survivor, sql] = [await serverOn(url), await sqlOn(url)];
  const crowd = await Crowd.gather(client, 10);
  await crowd.play(client.url, (count) => count < 50 || child.kill('SIGKILL') || true);
  // Its last commit may still be on its way.
  await eventually(async () =>
    expect(await sql(`SELECT 1 FROM pg_stat_activity WHERE application_name = 'doomed'`)).toEqual(
      [],
    ),
  );
  await crowd.expectKept(survivor, { unanswered: 1 });
  expect(await crowd.play(survivor.url, (count) => count < 20)).toEqual([]);
});

test('a stream catches up on what its server could not hear, and then hears again', async () => {
  const [deaf, other] = [await serverOn(relay.url), await serverOn(url)];
  const { id } = await other.create();
  const stream = await deaf.stream(`/games/${id}/events`);
  await stream.next();
  relay.cut();
  await eventually(() => expect(deaf.logLines.join()).toContain('cannot hear'));
  await other.play(id, 'h8 h9');
  relay.mend();
  expect(pointsIn(await stream.next())).toEqual(['h8', 'h9']);
  await other.play(id, 'h10');
  expect(pointsIn(await stream.next())).toEqual(['h10']);
});

test('a commit that lands after its 503 reaches the streams, and a retry is a replay', async () => {
  const server = await serverOn(relay.url);
  const { id } = await server.create();
  const stream = await server.stream(`/games/${id}/events`);
  await stream.next();
  const move = () => server.post(`/games/${id}/moves`, { move: 'h8' }, { 'Idempotency-Key': 'k' });
  const intercepted = relay.interceptCommit();
  expectProblem(await move(), 503, 'unavailable');
  expect((await server.game(id)).version).toBe(0);

  (await intercepted)();
  expect(pointsIn(await stream.next())).toEqual(['h8']);
  expect(await move()).toMatchObject({
    status: 201,
    headers: { 'idempotent-replayed': 'true' },
    body: { version: 1 },
  });
});
