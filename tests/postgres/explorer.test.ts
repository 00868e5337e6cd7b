import { ExplorerStore } from '../../src/store/explorer/explorer-store';
import { ADMIN } from '../support/accounts';
import { expectExplored, resigned } from '../support/explorer';
import { startServers } from './cluster';

afterEach(() => jest.restoreAllMocks());

test('three servers that count and delete the same games at once leave exact counts', async () => {
  const servers = await startServers(3);
  const paused = jest.spyOn(ExplorerStore.prototype, 'nextBatch').mockResolvedValue(null);
  const games = [];
  for (let n = 0; n < 90; n++)
    games.unshift(await resigned(servers[0], `h8 ${['h9', 'g7', 'i8'][n % 3]} a${1 + (n % 5)}`));
  paused.mockRestore();

  const doomed = games.filter((_, n) => n % 4 === 0).reverse();
  await Promise.all(
    servers.map(async (server, turn) => {
      for (const { id } of doomed.filter((_, n) => n % 3 === turn)) {
        await server.read('/explorer');
        expect((await server.delete(`/games/${id}`, ADMIN)).status).toBe(204);
      }
    }),
  );
  const kept = games.filter((game) => !doomed.includes(game));
  for (const moves of [[], ['h8'], ['h8', 'h9'], ['h8', 'i9'], ['h8', 'g7', 'a1']])
    await expectExplored(servers[1], kept, { size: 15, moves });
  const warnings = servers.flatMap(({ logLines }) => logLines.filter((l) => /could not/.test(l)));
  expect(warnings).toEqual([]);
});
