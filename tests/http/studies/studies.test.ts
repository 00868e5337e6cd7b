import { openStore } from '../../../src/cli/database';
import { ABANDONED_AFTER_MS, STUDY_SWEEP_MS } from '../../../src/service/studies/studies';
import {
  ADMIN,
  idsOf,
  newUser,
  newUsers,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { defer } from '../../support/cleanup';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { iso } from '../../support/manual-time';
import { withRows } from '../../support/rows';
import { childrenOf, newStudy, nodePath } from '../../support/studies';

const server = useStaffedServer();

describe('creating', () => {
  test('a title is enough, and the token is shown once', async () => {
    const { headers, body } = await server.post('/studies', { title: ' 花月 ' });
    const { token, ...study } = body;
    const now = iso(server.time.now());
    expect(study).toEqual({
      id: expect.any(String),
      title: '花月',
      rules: 'freestyle',
      size: 15,
      visibility: 'public',
      start: { black: [], white: [], toMove: 'black' },
      owner: null,
      version: 0,
      nodeCount: 0,
      createdAt: now,
      updatedAt: now,
    });
    expect(headers).toMatchObject({ etag: '"0"', 'cache-control': 'no-store' });
    expect(await server.read(headers.location)).toEqual(study);
    await server.put(nodePath(study, 'h8'), {}, bearer(token));
    const row = await withRows(server, (tx) => tx.study.findUnique({ where: { id: study.id } }));
    expect(row.version).toBe(1);
    expect([...Object.values(row), ...server.logLines].join()).not.toContain(token);
  });

  test.each([
    [{ title: undefined }, 400, 'invalid_request'],
    [{ title: ' ' }, 400, 'invalid_request'],
    [{ rules: 'renju', size: 19 }, 400, 'invalid_request'],
    [{ gameId: 'any', rules: 'renju' }, 400, 'invalid_request'],
    [{ gameId: 'no\0game' }, 404, 'game_not_found'],
    [{ start: { black: ['h8'], white: ['H8'] } }, 422, 'occupied'],
    [{ size: 5, start: { white: ['f1'] } }, 422, 'out_of_bounds'],
  ])('%j is refused', async (settings, status, code) => {
    expectProblem(await server.post('/studies', { title: 'Notes', ...settings }), status, code);
  });

  test("a game's moves as they stand become the main line, and an unlisted game stays unlisted", async () => {
    const game = await server.create({
      rules: 'caro',
      size: 19,
      takebacks: true,
      visibility: 'unlisted',
    });
    for (const move of ['h8', 'pass', 's19', 'a1'])
      await server.post(`/games/${game.id}/moves`, { move });
    const { board } = await server.act(game.id, { type: 'undo', player: 'white' });
    const study = await newStudy(server, { gameId: game.id });
    expect(study).toMatchObject({ rules: 'caro', size: 19, nodeCount: 3, visibility: 'unlisted' });
    expect(childrenOf(await study.node('h8'))).toBe('pass:2');
    expect(await study.node('h8 pass s19')).toMatchObject({ board, children: [] });
    await study.put('h8 a1');
    expect(childrenOf(await study.node('h8'))).toBe('pass:2 a1:1');
  });

  test('on a server that faces others, a study is unlisted unless it asks', async () => {
    const facing = await startStaffedServer({ TRUST_PROXY: '1' });
    expect((await newStudy(facing)).visibility).toBe('unlisted');
    expect((await newStudy(facing, { visibility: 'public' })).visibility).toBe('public');
  });
});

test('the list has the public studies, or with `mine` all of the caller’s, in pages', async () => {
  const fresh = await startStaffedServer();
  const mei = await newUser(fresh);
  const hidden = await newStudy(fresh, { visibility: 'unlisted' }, mei.as);
  const [own, gone, guests] = [
    await newStudy(fresh, {}, mei.as),
    await newStudy(fresh, {}, mei.as),
    await newStudy(fresh),
  ];
  await gone.remove();
  const first = await fresh.read('/studies?limit=1', mei.as);
  expect(idsOf(first.studies)).toEqual([guests.id]);
  expect(await fresh.read(`/studies?limit=1&cursor=${first.nextCursor}`)).toEqual({
    studies: [await own.read()],
    nextCursor: null,
  });
  expect(idsOf((await fresh.read('/studies?mine=true', mei.as)).studies)).toEqual([
    own.id,
    hidden.id,
  ]);
  expectProblem(await fresh.get('/studies?mine=true', own.as), 401, 'token_required');
  expectProblem(await fresh.get('/studies?cursor=OTk5OTk5OTk5OTk'), 400, 'invalid_request');
});

test('the title and the visibility change one at a time', async () => {
  const study = await newStudy(server);
  server.time.advance(5);
  expect((await study.patch({ visibility: 'unlisted' })).body).toMatchObject({
    title: 'Notes',
    createdAt: study.createdAt,
    updatedAt: iso(server.time.now()),
  });
  await study.patch({ title: 'Better' });
  expect(await study.read()).toMatchObject({ title: 'Better', visibility: 'unlisted', version: 2 });
  expect(idsOf((await server.read('/studies')).studies)).not.toContain(study.id);
});

describe.each([
  ['PATCH', (study, headers) => study.patch({ title: 'New' }, headers)],
  ['PUT of a node', (study, headers) => study.put('a1', {}, headers)],
  ['DELETE of a node', (study, headers) => study.cut('h8', headers)],
  ['DELETE', (study, headers) => study.remove(headers)],
])('%s', (_, change) => {
  async function studyOf(owner) {
    const study = await newStudy(server, {}, owner?.as);
    await study.put('h8');
    return study;
  }

  test('is refused to strangers and at another version', async () => {
    const [mei, bo] = await newUsers(server, 2);
    const [study, guests] = [await studyOf(mei), await studyOf(null)];
    expectProblem(await change(study, {}), 401, 'token_required');
    expectProblem(await change(guests, {}), 401, 'token_required');
    expectProblem(await change(study, guests.as), 401, 'invalid_token');
    expectProblem(await change(study, bo.as), 403, 'not_permitted');
    expectProblem(await change(guests, bo.as), 403, 'not_permitted');
    expectProblem(
      await change(study, { ...study.as, 'If-Match': '"0"' }),
      412,
      'version_conflict',
      { version: 1 },
    );
    expect(await study.read()).toMatchObject({ owner: mei.name, version: 1, nodeCount: 1 });
  });

  test("takes the study's token, its owner's or the admin's", async () => {
    const mei = await newUser(server);
    for (const headers of [null, mei.as, ADMIN]) {
      const study = await studyOf(mei);
      const { status } = await change(study, { ...(headers ?? study.as), 'If-Match': '"1"' });
      expect([200, 204]).toContain(status);
    }
  });

  test('finds no study once it is deleted', async () => {
    const study = await studyOf(null);
    await study.remove();
    expectProblem(await change(study, study.as), 404, 'study_not_found');
  });
});

test('a read gives 304 until the study changes, and 404 for an unknown id', async () => {
  const study = await newStudy(server);
  const statuses = () =>
    Promise.all(
      [study.path, nodePath(study)].map(
        async (path) => (await server.get(path, { 'If-None-Match': '"0"' })).status,
      ),
    );
  expect(await statuses()).toEqual([304, 304]);
  await study.put('h8');
  expect(await statuses()).toEqual([200, 200]);
  for (const id of ['a%00', 'q1Vb3kQx0cYw7Lr2'])
    expectProblem(await server.get(nodePath({ id })), 404, 'study_not_found');
});

test("a deleted account's study stays, and its own token still changes it", async () => {
  const mei = await newUser(server);
  const study = await newStudy(server, {}, mei.as);
  await server.delete('/account', mei.as);
  expectProblem(await study.remove(mei.as), 401, 'invalid_token');
  expect((await study.patch({ title: 'Left' })).body).toMatchObject({
    title: 'Left',
    owner: mei.name,
  });
});

test('the server sweeps what is deleted at once, and what a crash left after an hour', async () => {
  const fresh = await startStaffedServer();
  const [cut, gone, half] = [await newStudy(fresh), await newStudy(fresh), await newStudy(fresh)];
  for (const study of [cut, gone, half]) await study.put('h8 h9 i9');
  await withRows(fresh, (tx) =>
    tx.study.update({ where: { id: half.id }, data: { state: 'writing' } }),
  );
  const store = await openStore(fresh.env.DATABASE_URL, { asServer: false });
  defer(() => store.close());
  const untilNodes = (count) =>
    eventually(async () => expect(await store['connection'].reader.studyNode.count()).toBe(count));
  await cut.cut('h8 h9');
  await untilNodes(7);
  await gone.remove();
  await untilNodes(4);
  await fresh.time.untilTimers(STUDY_SWEEP_MS);
  fresh.time.advance(ABANDONED_AFTER_MS + 1);
  await untilNodes(1);
});
