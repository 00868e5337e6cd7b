import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { defer } from '../support/cleanup';
import { bearer } from '../support/client';
import { eventually } from '../support/eventually';
import { startTestServer } from '../support/server';
import { blocksOf } from './blocks';
import { JQ } from './jq';
import { compile, projectWith } from './project';

const PAGE = 'docs/accounts.md';
const ADMIN_TOKEN = 'admin';
const run = promisify(execFile);
const [BACKEND, BOT] = blocksOf(PAGE, 'ts');

const signUp = async (server, username, more = {}) =>
  (await server.post('/accounts', { username, password: 'five in a long row', ...more })).body
    .token;

/** Runs a TypeScript or JavaScript module until it ends or the test does. */
function start(cwd, args, env = {}) {
  const loader = ['--import', require.resolve('tsx')];
  const child = spawn(process.execPath, [...loader, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  defer(() => (child.kill('SIGKILL'), ended));
  return { output, ended };
}

/** An OpenID provider on loopback: the settings that trust it, and a JWT of one of its users. */
async function startProvider() {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = [await exportJWK(publicKey)];
  const provider = createServer((req, res) =>
    res.end(
      JSON.stringify(req.url === '/keys' ? { keys } : { issuer, jwks_uri: `${issuer}/keys` }),
    ),
  );
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  defer(() => void provider.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${provider.address().port}`;
  const claims = { iss: issuer, aud: 'gomoku', sub: '7', preferred_username: 'cy@example.com' };
  const jwt = await new SignJWT({ ...claims, exp: 2 ** 32 })
    .setProtectedHeader({ alg: 'ES256' })
    .sign(privateKey);
  return { settings: { OIDC_ISSUER: issuer, OIDC_AUDIENCE: 'gomoku' }, jwt };
}

test('the curl examples print what the page shows', async () => {
  const { settings, jwt } = await startProvider();
  const server = await startTestServer({ ADMIN_TOKEN, ...settings });
  const script = blocksOf(PAGE, 'sh').join('').replace('http://localhost:3000', server.url);
  const { stdout, stderr } = await run('bash', ['-c', `${JQ}\n${script}`], {
    env: { ...process.env, ADMIN_TOKEN, jwt, no_proxy: '*' },
  });
  const shown = [...script.matchAll(/^# (.*)$/gm)].map(([, line]) => {
    if (!line.includes('...')) return line;
    const parts = line.split('...').map((part) => part.replace(/\W/g, '\\$&'));
    return expect.stringMatching(new RegExp(`^${parts.join('.*')}$`));
  });
  expect(stderr).toBe('');
  expect(stdout.trimEnd().split('\n')).toEqual(shown);
});

test("the browser's function shows each change, and returns when the token is revoked", async () => {
  const server = await startTestServer();
  const token = await signUp(server, 'Mei');
  const use = `await followMyGames(...process.argv.slice(2), (games) => console.log(games.length));`;
  const cwd = projectWith('follow.mjs', blocksOf(PAGE, 'js')[0] + use);
  const { output, ended } = start(cwd, ['follow.mjs', server.url, token]);
  await eventually(() => expect(output.stdout).toBe('0\n'));
  await server.create({ player1: { account: 'Mei' } }, bearer(token));
  await eventually(() => expect(output.stdout).toBe('0\n1\n'));
  await server.delete('/account/tokens/current', bearer(token));
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('the backend compiles, and seats the same two accounts each time', async () => {
  const server = await startTestServer({ ADMIN_TOKEN, SIGN_UP: 'false', API_KEY: 'key' });
  const cwd = await compile('backend.mts', BACKEND);
  for (const games of [1, 2]) {
    const { stdout, stderr } = await start(cwd, ['backend.mts', server.url], { ADMIN_TOKEN }).ended;
    expect(stderr).toBe('');
    const { id, blackToken, whiteToken } = JSON.parse(stdout);
    await server.play(id, 'h8', bearer(blackToken));
    await server.act(id, { type: 'resign' }, bearer(whiteToken));
    await server.read(`/games/${id}/ratings`);
    expect(await server.read('/account', bearer(whiteToken))).toMatchObject({
      username: 'Kenji',
      ratings: { freestyle: { games } },
    });
  }
});

test('the bot compiles, declines an opening protocol, wins a challenge and takes the rematch', async () => {
  const server = await startTestServer();
  const mei = bearer(await signUp(server, 'Mei'));
  const GOMOKU_TOKEN = await signUp(server, 'Robo', { bot: true });
  const challenge = (settings) =>
    server.create({ player1: { account: 'Mei' }, player2: { account: 'Robo' }, ...settings }, mei);
  const nextState = ({ id, version }) => server.read(`/games/${id}?after=${version}`);

  const swap = await challenge({ opening: 'swap2' });
  const cwd = await compile('challenge-bot.mts', BOT);
  const { output } = start(cwd, ['challenge-bot.mts', server.url], { GOMOKU_TOKEN });
  expect((await nextState(swap)).result.reason).toBe('aborted');

  let game = await nextState(await challenge({ rated: true, clock: { initialMs: 600_000 } }));
  while (!game.result) game = await nextState(await server.play(game.id, 'pass', mei));
  expect(game.result).toMatchObject({ player: 'player2', reason: 'five' });

  const rematch = (await server.post(`/games/${game.id}/rematch`, undefined, mei)).body;
  expect((await nextState({ id: rematch.id, version: 1 })).moveCount).toBe(1);
  expect(output.stderr).toBe('');
});
