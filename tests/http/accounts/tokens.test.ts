import { MAX_TOKENS_PER_ACCOUNT, TokenStore } from '../../../src/store/accounts/token-store';
import { unavailable } from '../../../src/store/database/connection';
import { digest } from '../../../src/service/secrets';
import {
  ADMIN,
  beat,
  newUser,
  newUsers,
  PASSWORD,
  signUp,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { defer } from '../../support/cleanup';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { withRows } from '../../support/rows';

const server = useStaffedServer();
const mint = async ({ name }, body = {}, client = server) =>
  (await client.post(`/accounts/${name}/tokens`, body, ADMIN)).body.token;

test("a site's user is made once, however many requests race", async () => {
  const body = { username: 'Mei', externalId: 'site:mei' };
  const replies = await Promise.all([1, 2, 3].map(() => server.post('/accounts', body, ADMIN)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  for (const {
    body: { token },
  } of replies)
    expect(await server.read('/account', bearer(token))).not.toHaveProperty('externalId');
  expect((await server.read('/accounts/mei', ADMIN)).externalId).toBe('site:mei');
  expectProblem(
    await server.post('/accounts', { ...body, externalId: 'site:other' }, ADMIN),
    409,
    'username_taken',
  );
  expectProblem(await server.post('/accounts', body), 401, 'token_required');
});

test('a token is revoked by its owner alone, at once, and its stream closes', async () => {
  const [mei, bo] = await newUsers(server, 2);
  const phone = bearer(await mint(mei, { label: 'phone' }));
  const [ownStream, phoneStream] = await Promise.all(
    [mei.as, phone].map((as) => server.stream('/account/events', as)),
  );
  const { id } = (await server.read('/account/tokens', phone)).tokens.find(
    ({ current }) => current,
  );
  for (const path of [id, '%00'])
    expectProblem(await server.delete(`/account/tokens/${path}`, bo.as), 404, 'not_found');
  expect((await server.delete(`/account/tokens/${id}`, mei.as)).status).toBe(204);
  expectProblem(await server.get('/account', phone), 401, 'invalid_token');
  expect([await phoneStream.nextGames(), await phoneStream.nextGames()]).toEqual([[], null]);
  await server.create({ player1: { account: mei.name } }, mei.as);
  expect([await ownStream.nextGames(), await ownStream.nextGames()]).toMatchObject([[], [{}]]);
});

test('a token stops at its expiry, which closes its stream, and is removed later', async () => {
  const mei = await newUser(server);
  const token = await mint(mei, { expiresInMs: 700 });
  const stream = await server.stream('/account/events', bearer(token));
  await server.time.untilTimers(700);
  server.time.advance(699);
  await server.read('/account', bearer(token));
  server.time.advance(1);
  expectProblem(await server.get('/account', bearer(token)), 401, 'invalid_token');
  expect([await stream.nextGames(), await stream.nextGames()]).toEqual([[], null]);
  expect((await server.read('/account/tokens', mei.as)).tokens).toHaveLength(1);

  const removal = jest.spyOn(TokenStore.prototype, 'removeExpired');
  server.time.advance(60_000);
  await eventually(() => expect(removal).toHaveBeenCalled());
  await removal.mock.results[0].value;
  expect(await removal.mock.contexts[0].find(digest(token))).toBeNull();
});

test('a stream closes at the expiry of its token even while the database is away', async () => {
  const own = await startStaffedServer();
  const token = await mint(await newUser(own), { expiresInMs: 700 }, own);
  const stream = await own.stream('/account/events', bearer(token));
  await own.time.untilTimers(700);
  const find = jest
    .spyOn(TokenStore.prototype, 'find')
    .mockRejectedValue(unavailable(new Error('no connection')));
  defer(() => find.mockRestore());
  own.time.advance(700);
  expect([await stream.nextGames(), await stream.nextGames()]).toEqual([[], null]);
});

test.each([
  ['the admin', (own, mei) => own.post(`/accounts/${mei.name}/tokens`, {}, ADMIN)],
  ['a sign-in', (own, mei) => own.post('/tokens', { username: mei.name, password: PASSWORD })],
])('one token too many from %s replaces the oldest, and closes its stream', async (_, issue) => {
  const own = await startStaffedServer();
  const mei = await signUp(own);
  const data = Array.from({ length: MAX_TOKENS_PER_ACCOUNT - 1 }, (_, n) => ({
    hash: `hash${n}`,
    id: `id${n}`,
    account: mei.name,
    createdAt: own.time.now() + 1,
  }));
  await withRows(own, (tx) => tx.token.createMany({ data }));
  const stream = await own.stream('/account/events', mei.as);
  const newest = bearer((await issue(own, mei)).body.token);
  expect((await own.read('/account/tokens', newest)).tokens).toHaveLength(MAX_TOKENS_PER_ACCOUNT);
  expectProblem(await own.get('/account', mei.as), 401, 'invalid_token');
  expect([await stream.nextGames(), await stream.nextGames()]).toEqual([[], null]);
});

test('no secret reaches the log, the metrics, an export, another user or the database', async () => {
  const own = await startStaffedServer();
  const [mei, bo] = [await signUp(own), await newUser(own, { externalId: 'secret-site-id' })];
  await own.post('/accounts', { username: mei.name, externalId: 'secret-site-id-2' }, ADMIN);
  await own.post('/tokens', `{"username":"${mei.name}","password":"${PASSWORD}",}`);
  await own.get(`/accounts/${mei.token}`);
  const { id } = await beat(own, mei, bo);
  const paths = [
    `/games/${id}/export?format=json`,
    `/accounts/${bo.name}`,
    '/leaderboard?provisional=true',
    '/account/tokens',
  ];
  const replies = await Promise.all([
    ...paths.map((path) => own.get(path, mei.as)),
    ...['/metrics', '/games/export'].map((path) => own.get(path, ADMIN)),
  ]);
  expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(200));
  const shown = [...own.logLines, ...replies.map(({ text }) => text)].join('\n');
  for (const secret of [PASSWORD, mei.token, bo.token, 'secret-site-id', 'scrypt$'])
    expect(shown).not.toContain(secret);
  const rows = await withRows(own, async (tx) => [
    await tx.account.findMany(),
    await tx.token.findMany(),
  ]);
  const stored = rows.flat().flatMap(Object.values).join(' ');
  expect(stored).toContain('scrypt$16384$8$5$');
  for (const secret of [PASSWORD, mei.token]) expect(stored).not.toContain(secret);
});
