import { openStore } from '../../../src/cli/database';
import { newUser, startStaffedServer } from '../../support/accounts';
import { defer } from '../../support/cleanup';

const ANY = { rules: ['freestyle'], kinds: ['vcf', 'vct'] };
const puzzleNamed = (id) => ({
  id,
  rules: 'freestyle',
  size: 15,
  moves: 'h8',
  kind: 'vcf',
  length: 3,
  missed: false,
});

async function setUp() {
  const server = await startStaffedServer();
  const { id } = await server.create({ moves: ['pass', 'pass'], visibility: 'public' });
  const store = await openStore(server.env.DATABASE_URL, { asServer: false });
  defer(() => store.close());
  const { key } = await store.games.load(id);
  const save = (version, ids) =>
    store.reviews.save(key, version, { review: { ids }, puzzles: ids.map(puzzleNamed) });
  const stored = async () => (await store.puzzles.ofGame(key)).map(({ id }) => id);
  return { server, store, id, save, stored };
}

test('every puzzle of a few is drawn', async () => {
  const { store, save } = await setUp();
  await save(1, ['a', 'b', 'c']);
  const seen = new Set();
  for (let draws = 0; draws < 100 && seen.size < 3; draws++)
    seen.add((await store.puzzles.draw(ANY)).id);
  expect(seen).toEqual(new Set(['a', 'b', 'c']));
});

test('an account that solves what it draws gets each puzzle once, and then none', async () => {
  const { server, store, save } = await setUp();
  const { name: solver } = await newUser(server);
  const ids = Array.from({ length: 24 }, (_, index) => `puzzle ${index}`);
  await save(1, ids);
  const drawn = [];
  for (
    let puzzle;
    drawn.length <= ids.length && (puzzle = await store.puzzles.draw({ ...ANY, solver }));
  ) {
    drawn.push(puzzle.id);
    await store.puzzles.markSolved(puzzle.id, solver);
  }
  expect(drawn.sort()).toEqual(ids.sort());
});

test('the first review of a version stays, and an older engine leaves the puzzles alone', async () => {
  const { save, stored } = await setUp();
  await save(5, ['first']);
  expect(await save(5, ['second'])).toEqual({ ids: ['first'] });
  expect(await save(4, ['older'])).toEqual({ ids: ['older'] });
  expect(await stored()).toEqual(['first']);
  await save(6, []);
  expect(await stored()).toEqual([]);
});

test('nothing is stored for a game, puzzle or account that is gone', async () => {
  const { server, store, id, save, stored } = await setUp();
  const user = await newUser(server);
  await save(1, ['a']);
  await store.accounts.remove(user.name, 0);
  await store.puzzles.markSolved('a', user.name);
  expect((await store.puzzles.draw({ ...ANY, solver: user.name })).id).toBe('a');

  await store.games.remove(id);
  await store.puzzles.markSolved('a', (await newUser(server)).name);
  await save(2, ['b']);
  expect(await stored()).toEqual([]);
});
