import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { freshFolder } from '../support/database';
import { startTestServer } from '../support/server';
import { blocksOf } from './blocks';
import { JQ } from './jq';

test.each([
  ['docs/studies.md', 0],
  ['docs/studies.md', 1],
  ['docs/tournaments.md', 0],
])('in %s, example %i prints what the page shows', async (page, index) => {
  const server = await startTestServer();
  const script = blocksOf(page, 'sh')[index].replace('http://localhost:3000', server.url);
  const { stdout } = await promisify(execFile)('bash', ['-c', `${JQ}\n${script}`], {
    cwd: freshFolder(),
    env: { ...process.env, no_proxy: '*' },
  });
  expect(stdout.trimEnd().split('\n')).toEqual(script.match(/(?<=^# ).*/gm));
});
