import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/process';
import { startTestServer } from '../support/server';
import { blocksOf } from './blocks';
import { JQ } from './jq';
import { compile } from './project';

const run = promisify(execFile);

const STRICT_CURL = 'set -e; curl() { command curl --fail --noproxy "*" "$@"; }';

test("the README's curl examples work, and print the board that it shows", async () => {
  const server = await startTestServer();
  const examples = blocksOf('README.md', 'sh').filter((block) => block.includes('curl '));
  const script = examples.join('').replaceAll('localhost:3000', server.url);
  const { stdout } = await run('bash', ['-c', `${JQ}\n${STRICT_CURL}\n${script}`], { cwd: ROOT });
  expect(stdout).toContain(blocksOf('README.md', 'text')[0]);
});

test('ordinary typed code compiles against the exported types', async () => {
  await compile('client.mts', readFileSync(join(__dirname, 'data/typed-client.mts')));
});

test('the bot compiles, and plays a game to its end', async () => {
  const server = await startTestServer();
  const cwd = await compile('bot.mts', blocksOf('docs/clients.md', 'ts')[0]);
  const { stdout } = await run(
    process.execPath,
    [require.resolve('tsx/cli'), 'bot.mts', server.url],
    { cwd },
  );
  const [game] = (await server.get('/games')).body.games;
  expect([game.status, game.players.player1.name]).toEqual(['finished', 'Bot']);
  expect(stdout).toContain(
    `Winner: ${game.result.winner ?? 'nobody'}, after ${game.moveCount} moves.`,
  );
});
