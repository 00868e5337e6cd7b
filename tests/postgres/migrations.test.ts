import { pendingMigrations } from '../../src/store/database/migrations';
import { freshDatabaseUrl } from '../support/database';
import { ROOT, runGomoku, runSource } from '../support/process';
import { serverOn, sqlOn, startServers } from './cluster';

const refusalOf = (DATABASE_URL) =>
  runGomoku(['serve'], { env: { PORT: '0', DATABASE_URL } }).ended;

test('the migrations match the schema', async () => {
  expect(await runSource('tools/migration.ts', ['--postgres'], { cwd: ROOT }).ended).toMatchObject({
    code: 0,
    stdout: 'The migrations match the schema.\n',
  });
});

test('servers that start together migrate once', async () => {
  const servers = await startServers(4);
  const sql = await sqlOn(servers[0].env.DATABASE_URL);
  expect(
    await sql('SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY 1'),
  ).toEqual(
    pendingMigrations('postgresql/migrations', []).map(({ name, checksum }) => ({
      name,
      checksum,
    })),
  );
  for (const server of servers) await server.create();
});

test("a newer version's database is refused, and left as it was", async () => {
  const url = await freshDatabaseUrl();
  await (await serverOn(url)).stop();
  const sql = await sqlOn(url);
  await sql(`UPDATE _prisma_migrations SET migration_name = '9' || migration_name`);
  const before = await sql('SELECT * FROM _prisma_migrations');
  expect(await refusalOf(url)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^gomoku: .* from a newer gomoku-server .*\n$/),
  });
  expect(await sql('SELECT * FROM _prisma_migrations')).toEqual(before);
});

test("another program's table of the same name is refused, and nothing is added beside it", async () => {
  const url = await freshDatabaseUrl();
  const schema = new URL(url).searchParams.get('schema');
  const sql = await sqlOn(url);
  await sql(`CREATE SCHEMA ${schema} CREATE TABLE "Event" (venue TEXT)`);
  await expect(serverOn(url)).rejects.toThrow('"Event" already exists');
  expect(await sql('SELECT tablename FROM pg_tables WHERE schemaname = $1', schema)).toEqual([
    { tablename: 'Event' },
  ]);
});

test('a wrong password is refused, and not repeated', async () => {
  const url = Object.assign(new URL(await freshDatabaseUrl()), { password: 'hush' });
  const { code, stdout, stderr } = await refusalOf(url.href);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('password authentication failed');
  expect(stderr).not.toContain('hush');
});

test('options in the URL leave its schema in force', async () => {
  const url = await freshDatabaseUrl();
  const server = await serverOn(`${url}&options=-c%20lock_timeout%3D20s`);
  const game = await server.play((await server.create()).id, 'h8');
  expect(await (await serverOn(url)).game(game.id)).toEqual(game);
});
