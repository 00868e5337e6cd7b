import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { freshFolder } from '../support/database';
import { startTestServer } from '../support/server';
import { blocksOf } from './blocks';
import { JQ } from './jq';

test.each([0, 1])('example %i prints what the page shows', async (index) => {
  const server = await startTestServer();
  const script = blocksOf('docs/studies.md', 'sh')[index].replace(
    'http://localhost:3000',
    server.url,
  );
  const { stdout } = await promisify(execFile)('bash', ['-c', `${JQ}\n${script}`], {
    cwd: freshFolder(),
    env: { ...process.env, no_proxy: '*' },
  });
  expect(stdout.trimEnd().split('\n')).toEqual(script.match(/(?<=^# ).*/gm));
});
