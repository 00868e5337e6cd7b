import {
  Passwords,
  MAX_QUEUED_PASSWORDS,
  MAX_QUEUED_PASSWORDS_PER_CLIENT,
} from '../../../src/service/accounts/passwords';
import { ATTEMPT_RULES } from '../../../src/service/accounts/sign-in';
import { AccountStore } from '../../../src/store/accounts/account-store';
import {
  ADMIN,
  newUser,
  PASSWORD,
  signUp,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';
import { untilCalled } from '../../support/held-writes';

const server = useStaffedServer({ TRUST_PROXY: '1' });
const from = (host) => ({ 'X-Forwarded-For': `192.0.2.${host}` });
const signIn = (username, password = PASSWORD, headers = {}, client = server) =>
  client.post('/tokens', { username, password }, headers);

/** For the tests of limits, which need hundreds of hashes and do not care what they are. */
const quickHashes = () =>
  jest
    .spyOn(Passwords.prototype, 'deriveKey')
    .mockImplementation(async (password) => Buffer.alloc(32, password));

afterEach(() => jest.restoreAllMocks());

test('a name keeps its spelling, and a password may be typed in another Unicode form', async () => {
  const { as } = await signUp(server, { username: 'Zoé', password: 'cinq alignés' });
  const reply = await signIn('ＺＯÉ', 'cinq aligne\u0301s');
  expect(reply).toMatchObject({ status: 201, headers: { 'cache-control': 'no-store' } });
  expect(reply.body.account).toEqual(await server.read('/account', as));
  expect(reply.body.account).toMatchObject({ username: 'Zoé', bot: false, ratings: {} });
  expectProblem(
    await server.post('/accounts', { username: 'zoé', password: PASSWORD }),
    409,
    'username_taken',
  );
});

test('an unknown name, a name with no password and a wrong password cost the same hash', async () => {
  const [known, vouched] = [await signUp(server), await newUser(server)];
  const derive = jest.spyOn(Passwords.prototype, 'deriveKey');
  const bodies = [];
  for (const name of [known.name, vouched.name, 'Nobody'])
    bodies.push((await signIn(name, 'a wrong guess')).body);
  expect(bodies).toEqual(Array(3).fill({ ...bodies[0], code: 'invalid_credentials' }));
  expect(derive.mock.calls.map(([, , cost]) => cost)).toEqual(
    Array(3).fill({ N: 16384, r: 8, p: 5 }),
  );
});

test('of several sign-ups for one name, one succeeds', async () => {
  quickHashes();
  const body = { username: 'Race', password: PASSWORD };
  const replies = await Promise.all(
    [1, 2, 3, 4].map((host) => server.post('/accounts', body, from(host))),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
});

test.each([
  [{ password: undefined }, 'password'],
  [{ password: '😀😀😀😀' }, 'password'],
  [{ password: 'x'.repeat(257) }, 'password'],
  [{ externalId: 'both' }, 'password'],
  [{ username: 'a\0b' }, 'username'],
  [{ expiresInMs: 0 }, 'expiresInMs'],
])('signing up with %j is refused, and makes nothing', async (fields, path) => {
  const reply = await server.post(
    '/accounts',
    { username: 'Unmade', password: PASSWORD, ...fields },
    ADMIN,
  );
  expectProblem(reply, 400, 'invalid_request', { errors: [{ path }] });
  expectProblem(await server.get('/accounts/Unmade'), 404, 'account_not_found');
});

test('guesses sent all at once get only ten tries, until the window has passed', async () => {
  const derive = quickHashes();
  const { name } = await signUp(server);
  derive.mockClear();
  const replies = await Promise.all(
    Array.from({ length: 25 }, () => signIn(name, 'a wrong guess', from(10))),
  );
  expect([derive.mock.calls.length, replies.filter(({ status }) => status === 429).length]).toEqual(
    [10, 15],
  );
  server.time.advance(60_000);
  const stopped = await signIn(name.toUpperCase(), PASSWORD, from(10));
  expectProblem(stopped, 429, 'rate_limited', { kind: 'wrong_passwords' });
  expect(stopped.headers['retry-after']).toBe('840');
  expect((await signIn(name, PASSWORD, from(11))).status).toBe(201);
  server.time.advance(840_000);
  expect((await signIn(name, PASSWORD, from(10))).status).toBe(201);
});

test.each([
  ['30000', 429],
  ['0', 401],
])('with a rate limit of %s, one failure too many gets %i', async (perMinute, status) => {
  quickHashes();
  const own = await startStaffedServer({ RATE_LIMIT_PER_MINUTE: perMinute });
  for (let n = 0; n < ATTEMPT_RULES.failures.limit; n++)
    await signIn(`Guess${n}`, PASSWORD, {}, own);
  expect((await signIn('Another', PASSWORD, {}, own)).status).toBe(status);
  const { limits } = await own.read('/rules');
  expect(limits.failedSignInsPerClient).toBe(status === 429 ? ATTEMPT_RULES.failures.limit : 0);
});

test("a client's sign-ups are limited, and the admin's are not", async () => {
  quickHashes();
  for (let n = 0; n < ATTEMPT_RULES.signUps.limit; n++) await signUp(server, {}, from(20));
  const body = { username: 'OneMore', password: PASSWORD };
  expectProblem(await server.post('/accounts', body, from(20)), 429, 'rate_limited', {
    kind: 'sign_ups',
  });
  expect((await server.post('/accounts', body, { ...from(20), ...ADMIN })).status).toBe(201);
});

test('a flood of sign-ins is refused past the queue, while moves go on', async () => {
  let release;
  const held = new Promise((resolve) => (release = () => resolve(Buffer.alloc(32))));
  jest.spyOn(Passwords.prototype, 'deriveKey').mockReturnValue(held);
  const inTurn = jest.spyOn(Passwords.prototype, 'inTurn');
  const flood = Array.from({ length: MAX_QUEUED_PASSWORDS }, (_, n) =>
    signIn(`Flood${n}`, PASSWORD, from(30 + Math.floor(n / MAX_QUEUED_PASSWORDS_PER_CLIENT))),
  );
  await untilCalled(inTurn, MAX_QUEUED_PASSWORDS);
  expectProblem(await signIn('Late', PASSWORD, from(30)), 429, 'rate_limited', {
    kind: 'passwords_waiting',
  });
  expectProblem(await signIn('Late', PASSWORD, from(40)), 503, 'unavailable', {
    kind: 'overloaded',
  });
  await server.play((await server.create()).id, 'h8');
  release();
  await Promise.all(flood);
  expectProblem(await signIn('Late', PASSWORD, from(40)), 401, 'invalid_credentials');
});

test('a new password revokes the other tokens, and needs the current one', async () => {
  const mei = await signUp(server);
  const laptop = bearer((await signIn(mei.name)).body.token);
  await server.read('/account', mei.as);
  const change = (current) =>
    server.put('/account/password', { current, password: 'an open four wins' }, laptop);
  expectProblem(await change('not the password'), 401, 'invalid_credentials');
  expect((await change(PASSWORD)).status).toBe(204);
  expectProblem(await server.get('/account', mei.as), 401, 'invalid_token');
  await server.read('/account', laptop);
  expect((await signIn(mei.name)).status).toBe(401);
});

test('a sign-in that is overtaken by a reset of the password gets no token', async () => {
  const { name } = await signUp(server);
  const { addToken } = AccountStore.prototype;
  jest.spyOn(AccountStore.prototype, 'addToken').mockImplementationOnce(async function (...args) {
    await server.put(`/accounts/${name}/password`, { password: 'an open four wins' }, ADMIN);
    return addToken.apply(this, args);
  });
  expectProblem(await signIn(name), 401, 'invalid_credentials');
  expect((await signIn(name, 'an open four wins')).status).toBe(201);
});

test('with SIGN_UP=false only the admin makes accounts', async () => {
  const closed = await startStaffedServer({ SIGN_UP: 'false' });
  expectProblem(
    await closed.post('/accounts', { username: 'Mei', password: PASSWORD }),
    403,
    'not_permitted',
  );
  await signUp(closed, {}, ADMIN);
  expect((await closed.read('/rules')).signUp).toBe(false);
});
