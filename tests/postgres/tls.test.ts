import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCluster } from '../../tools/scratch-postgres';
import { defer } from '../support/cleanup';
import { freshFolder } from '../support/database';
import { runGomoku, serve } from '../support/process';

let byName, byAddress, trust;

beforeAll(async () => {
  const cwd = freshFolder();
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out certificate';
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'pipe' });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const tls = { certificate: read('certificate'), key: read('key') };
  const cluster = await startCluster({ durable: false, tls });
  defer(() => cluster.stop());
  byAddress = cluster.url;
  byName = byAddress.replace('127.0.0.1', 'localhost');
  trust = `sslrootcert=${join(cwd, 'certificate')}`;
});

async function expectRefusal(DATABASE_URL, advice) {
  expect(await runGomoku(['serve'], { env: { PORT: '0', DATABASE_URL } }).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^gomoku: .*${advice}.*\n$`)),
  });
}

async function expectQuietService(DATABASE_URL) {
  const { client, child, ended } = await serve(freshFolder(), { DATABASE_URL });
  await client.create();
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
}

test.each(['require', 'prefer', 'verify-ca', 'verify-full'])(
  'sslmode=%s refuses a private certificate in one line that says what to set',
  (mode) => expectRefusal(`${byName}?sslmode=${mode}`, 'add sslrootcert=FILE'),
);

test('sslmode=require works with that setting, and prints no warning', () =>
  expectQuietService(`${byName}?sslmode=require&${trust}`));

test('sslmode=require checks the name too, and the way out that it gives works', async () => {
  const wayOut = 'uselibpqcompat=true&sslmode=verify-ca';
  await expectRefusal(`${byAddress}?sslmode=require&${trust}`, `another host.*${wayOut}`);
  await expectQuietService(`${byAddress}?${wayOut}&${trust}`);
});
