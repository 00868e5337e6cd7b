import { createHmac, generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { newUser, startStaffedServer } from '../../support/accounts';
import { defer } from '../../support/cleanup';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';

const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');

function newKey(kid) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return { kid, privateKey, jwk: { ...publicKey.export({ format: 'jwk' }), kid } };
}

/** A provider on loopback, and a server that trusts it. */
async function start() {
  const provider = { keys: [newKey('one')], isDown: false, requests: 0 };
  const listener = createServer((req, res) => {
    provider.requests++;
    if (provider.isDown) return void res.writeHead(502).end();
    const discovery = { issuer, jwks_uri: `${issuer}/keys` };
    res.end(
      JSON.stringify(
        req.url === '/keys' ? { keys: provider.keys.map(({ jwk }) => jwk) } : discovery,
      ),
    );
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  defer(() => listener.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${listener.address().port}`;
  const server = await startStaffedServer({ OIDC_ISSUER: issuer, OIDC_AUDIENCE: 'gomoku' });
  const claimsOf = (claims) =>
    encode({
      iss: issuer,
      aud: 'gomoku',
      sub: 'u1',
      exp: server.time.now() / 1000 + 600,
      ...claims,
    });
  const jwt = (claims = {}, { kid, privateKey: key } = provider.keys[0]) => {
    const text = `${encode({ alg: 'ES256', kid })}.${claimsOf(claims)}`;
    const signature = sign('sha256', Buffer.from(text), { key, dsaEncoding: 'ieee-p1363' });
    return bearer(`${text}.${signature.toString('base64url')}`);
  };
  return { provider, server, jwt, claimsOf };
}

test('a subject gets one account, which is never an existing one of the same name', async () => {
  const { server, jwt, provider } = await start();
  await newUser(server, { username: 'Mei' });
  const requests = [1, 2, 3].map(() => server.read('/account', jwt({ preferred_username: 'mei' })));
  const names = (await Promise.all(requests)).map(({ username }) => username);
  expect(names).toEqual(Array(3).fill(names[0]));
  expect(names[0]).toMatch(/^mei-\d+$/);
  expect((await server.read('/account', jwt({ sub: 'u2', preferred_username: 7 }))).username).toBe(
    'player',
  );
  expect(provider.requests).toBe(2);
  expectProblem(await server.delete('/account/tokens/current', jwt()), 404, 'not_found');
});

test('a JWT with any fault is refused', async () => {
  const { server, jwt, claimsOf, provider } = await start();
  const symmetric = `${encode({ alg: 'HS256', kid: 'one' })}.${claimsOf({})}`;
  const mac = createHmac('sha256', JSON.stringify(provider.keys[0].jwk)).update(symmetric);
  for (const headers of [
    jwt({ aud: 'another-app' }),
    jwt({ iss: 'https://login.example.com' }),
    jwt({ exp: server.time.now() / 1000 }),
    jwt({ exp: undefined }),
    jwt({ sub: undefined }),
    jwt({}, newKey('one')),
    jwt({}, newKey('unknown')),
    bearer(`${encode({ alg: 'none' })}.${claimsOf({})}.`),
    bearer(`${symmetric}.${mac.digest('base64url')}`),
  ])
    expectProblem(await server.get('/account', headers), 401, 'invalid_token');
});

test('an unreachable provider is 503 until it is back, and its keys may rotate', async () => {
  const { server, jwt, provider } = await start();
  provider.isDown = true;
  expectProblem(await server.get('/account', jwt()), 503, 'unavailable', {
    kind: 'identity_provider',
  });
  provider.isDown = false;
  const account = await server.read('/account', jwt());
  provider.keys = [newKey('two')];
  await eventually(async () => expect(await server.read('/account', jwt())).toEqual(account));
});

test("a JWT's stream closes when it expires, and when its account is deleted", async () => {
  const { server, jwt } = await start();
  const brief = await server.stream('/account/events', jwt({ exp: server.time.now() / 1000 + 7 }));
  const lasting = await server.stream('/account/events', jwt());
  await server.time.untilTimers(7000);
  server.time.advance(7000);
  expect([await brief.nextGames(), await brief.nextGames()]).toEqual([[], null]);
  await server.delete('/account', jwt());
  expect([await lasting.nextGames(), await lasting.nextGames()]).toEqual([[], null]);
});

test('without a provider, a JWT is ignored as any other bearer is', async () => {
  const [{ jwt }, plain] = [await start(), await startStaffedServer()];
  await plain.play((await plain.create({}, jwt())).id, 'h8', jwt());
  expectProblem(await plain.get('/account', jwt()), 401, 'invalid_token');
});
