import { ADMIN, newUsers, startedGame, useStaffedServer } from '../../support/accounts';
import { expectProblem } from '../../support/client';

const server = useStaffedServer();

const load = async (name, headers = {}, query = '') =>
  (await server.post(`/games/import${query}`, `(;PB[${name}]RE[B+R];B[hh];W[hg])`, headers)).body
    .imported[0];

test('duplicates are looked for among the imports of the same owner', async () => {
  const [mei, bo] = await newUsers(server, 2);
  const callers = [{}, mei.as, bo.as];
  const first = [];
  for (const headers of callers) first.push(await load('Twin', headers));
  expect(first.map(({ duplicate }) => duplicate)).toEqual([false, false, false]);
  for (const [index, headers] of callers.entries())
    for (const query of ['', '?dryRun=true'])
      expect(await load('Twin', headers, query)).toMatchObject({
        id: first[index].id,
        duplicate: true,
      });
});

test('an account may delete its own imports, and nothing else', async () => {
  const [mei, bo] = await newUsers(server, 2);
  const own = await load('Own', mei.as);
  const others = [await load('Own', bo.as), await load('Own'), await startedGame(server, mei, bo)];
  for (const { id } of others) {
    const reply = await server.delete(`/games/${id}`, mei.as);
    // Programs written before imports had owners know this answer.
    expectProblem(reply, 401, 'invalid_token', { kind: 'admin_token' });
    expect(reply.body.detail).toContain('only its own imports');
    await server.game(id);
  }
  expect((await server.delete(`/games/${own.id}`, mei.as)).status).toBe(204);
  expectProblem(await server.delete(`/games/${own.id}`, mei.as), 404, 'game_not_found');
  expect((await load('Own', mei.as)).duplicate).toBe(false);
});

test('imports outlive their account, as its finished games do, and the admin may delete them', async () => {
  const [mei] = await newUsers(server, 1);
  const { id } = await load('Orphan', mei.as);
  expect((await server.delete('/account', mei.as)).status).toBe(204);
  await server.game(id);
  expectProblem(await server.delete(`/games/${id}`, mei.as), 401, 'invalid_token');
  expect((await server.delete(`/games/${id}`, ADMIN)).status).toBe(204);
});

test("an account exports its own imports or games, unlisted ones too, and nobody else's", async () => {
  const [mei, bo] = await newUsers(server, 2);
  await load('Hidden', mei.as, '?visibility=unlisted');
  await load('Shown', mei.as);
  await load('Foreign', bo.as);
  await startedGame(server, mei, bo);
  const blackPlayers = async (query) => {
    const { text, headers } = await server.get(`/account/games/export?format=sgf&${query}`, mei.as);
    expect(headers['cache-control']).toBe('no-store');
    return [...text.matchAll(/PB\[(.*?)]/g)].map(([, name]) => name).sort();
  };
  expect(await blackPlayers('imported=true')).toEqual(['Hidden', 'Shown']);
  expect(await blackPlayers('imported=true&q=hid')).toEqual(['Hidden']);
  expect(await blackPlayers('')).toEqual([mei.name]);
});
