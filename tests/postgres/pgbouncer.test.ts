import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { freePort } from '../../tools/scratch-postgres';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl, freshFolder, freshSqliteFile, POSTGRES_URL } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku } from '../support/process';
import { serverOn, sqlOn } from './cluster';

const PGBOUNCER = [...process.env.PATH.split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find((path) => existsSync(path));

/** With its default settings, apart from where it listens and whom it lets in. Gives its port. */
async function startPgBouncer() {
  const { hostname, port, username, password } = new URL(POSTGRES_URL);
  const [cwd, ownPort] = [freshFolder(), await freePort()];
  writeFileSync(join(cwd, 'users'), `"${username}" "${password}"\n`);
  const settings = [
    '[databases]',
    `* = host=${hostname} port=${port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${ownPort}`,
    'unix_socket_dir =',
    'auth_file = users',
  ];
  writeFileSync(join(cwd, 'settings.ini'), settings.join('\n'));
  const notRoot = process.getuid?.() === 0 ? ['--user=nobody'] : [];
  const child = spawn(PGBOUNCER, [...notRoot, 'settings.ini'], { cwd });
  const closed = once(child, 'close');
  defer(() => child.kill('SIGKILL') && closed);
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await eventually(() => expect(log).toContain('process up'));
  return ownPort;
}

(PGBOUNCER ? test : test.skip).each(['with', 'without'])(
  'servers and copy work through PgBouncer, %s a schema (needs pgbouncer)',
  async (form) => {
    const url = new URL(await freshDatabaseUrl());
    const name = url.searchParams.get('schema');
    await (
      await sqlOn(url.href)
    )(`CREATE DATABASE ${name}`);
    Object.assign(url, { pathname: name, search: form === 'with' ? url.search : '' });
    const sql = await sqlOn(url.href);
    url.port = await startPgBouncer();

    const [one, other] = [await serverOn(url.href), await serverOn(url.href)];
    const { id } = await one.create();
    const stream = await other.stream(`/games/${id}/events`);
    await stream.next();
    await one.play(id, 'h8');
    expect((await stream.next()).events).toMatchObject([{ point: 'h8' }]);
    await other.read('/health');
    expect(await sql('SELECT id, version FROM "Game"')).toEqual([{ id, version: 1 }]);
    const copy = runGomoku(['copy', '--from', url.href, '--to', `file:${freshSqliteFile()}`]);
    expect((await copy.ended).stdout).toContain('Copied 1 games');
  },
);
