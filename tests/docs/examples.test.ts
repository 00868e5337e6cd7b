import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freshFolder } from '../support/database';
import { ROOT } from '../support/process';
import { startTestServer } from '../support/server';
import { blocksOf } from './blocks';

const run = promisify(execFile);

/** The examples use jq for one thing, and the tests must not need it installed. */
const JQ = `jq() { "${process.execPath}" -p 'JSON.parse(fs.readFileSync(0)).id'; }`;
const STRICT_CURL = 'set -e; curl() { command curl --fail --noproxy "*" "$@"; }';

test("the README's curl examples work, and print the board that it shows", async () => {
  const server = await startTestServer();
  const examples = blocksOf('README.md', 'sh').filter((block) => block.includes('curl '));
  const script = examples.join('').replaceAll('localhost:3000', server.url);
  const { stdout } = await run('bash', ['-c', `${JQ}\n${STRICT_CURL}\n${script}`], { cwd: ROOT });
  expect(stdout).toContain(blocksOf('README.md', 'text')[0]);
});

/** Saves `source` in a project that has this package installed, and expects it to compile. */
async function compile(file, source) {
  const cwd = freshFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/gomoku-server'));
  for (const name of ['openapi-fetch', '@types'])
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  writeFileSync(join(cwd, file), source);

  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'node20', '--types', 'node'];
  const tsc = require.resolve('typescript/bin/tsc');
  const compiled = await run(process.execPath, [tsc, ...flags, file], { cwd }).catch(
    (error) => error,
  );
  expect(compiled.stdout).toBe('');
  return cwd;
}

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
