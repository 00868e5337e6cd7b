/** Seeded games on a few points, so that they often meet by symmetry and by transposition. */
import { pick, seededRandom } from '../../../src/engine/random';
import { ADMIN, idsOf, newUsers, startStaffedServer } from '../../support/accounts';
import { allPages, expectExplored, explore, turned } from '../../support/explorer';
import { withRows } from '../../support/rows';

const POINTS = ['c3', 'c4', 'd4', 'b3', 'b2'];
const NAMES = ['Ann', 'Bo', '梅'];

/** Imports a game or plays one, and gives it with the account that imported it. */
async function randomGame(server, random, users, size, round) {
  const symmetry = Math.floor(random() * 8);
  const moves = POINTS.map((point, index) => ({ point, place: index + 4 * random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ point }) => turned(point, symmetry, size))
    .slice(0, 1 + random() * 7);
  if (random() < 0.1) moves.splice(random() * moves.length + 1, 0, 'pass');
  const visibility = random() < 0.2 ? 'unlisted' : 'public';
  if (random() < 0.5) {
    const owner = pick([...users, null], random);
    const cell = (point) => point[0] + String.fromCharCode(97 + size - point.slice(1));
    const nodes = moves.map((move, n) => `;${'BW'[n % 2]}[${move === 'pass' ? '' : cell(move)}]`);
    const [black, white] = [pick(NAMES, random), pick(NAMES, random)];
    const result = pick(['RE[B+R]', 'RE[W+R]', 'RE[0]', ''], random);
    const file = `(;SZ[${size}]RO[${round}]PB[${black}]PW[${white}]${result}${nodes.join('')})`;
    const { body } = await server.post(`/games/import?visibility=${visibility}`, file, owner?.as);
    return { ...(await server.game(body.imported[0].id)), importer: owner?.name };
  }
  const [one, two] = random() < 0.5 ? users : users.toReversed();
  const seats = { player1: { account: one.name }, player2: { account: two.name } };
  const isSwapped = random() < 0.4 && !moves.includes('pass') && moves.length >= 3;
  const opening = isSwapped ? { opening: 'swap2' } : { moves };
  const { id } = await server.create({ size, visibility, ...seats, ...opening }, ADMIN);
  if (isSwapped) {
    await server.play(id, moves.slice(0, 3).join(' '), one.as);
    await server.act(id, { type: 'choose_color', color: 'black' }, two.as);
  }
  return server.act(id, { type: 'resign' }, pick(users, random).as);
}

test('every answer equals a count by brute force', async () => {
  const size = 7;
  const server = await startStaffedServer();
  const random = seededRandom(size);
  const users = await newUsers(server, 2);
  const [mei, bo] = users;
  let games = [];
  const addGames = async (count) => {
    for (let n = 0; n < count; n++) {
      games.unshift(await randomGame(server, random, users, size, `${games.length}.${random()}`));
      // Some games share their time of creation, and some do not.
      server.time.advance(n % 2);
      // Counting in several steps makes positions become common while they have games already.
      if (n % 10 === 5) await explore(server);
    }
  };

  const has = (game, seat) =>
    Object.values(game.players).some((player) =>
      Object.entries(seat).every(([field, value]) => player[field] === value),
    );
  const isMine = (game) => game.importer === mei.name || has(game, { account: mei.name });
  const filters = {
    '': () => true,
    'opening=swap2': (game) => game.opening === 'swap2',
    'player=Ann': (game) => has(game, { name: 'Ann' }),
    'player=Bo&color=white&opening=free': (game) => has(game, { name: 'Bo', color: 'white' }),
    [`account=${bo.name.toUpperCase()}&color=black`]: (game) =>
      has(game, { account: bo.name, color: 'black' }),
    'mine=true': isMine,
    'mine=true&color=white': (game) => has(game, { account: mei.name, color: 'white' }),
    'mine=true&player=Ann&color=black': (game) =>
      isMine(game) && has(game, { name: 'Ann', color: 'black' }),
  };

  async function compareAt(filter, depth) {
    const isSeen = (game) => filter.includes('mine') || game.visibility === 'public';
    const kept = games.filter((game) => isSeen(game) && filters[filter](game));
    const symmetry = Math.floor(random() * 8);
    const winner = pick(['black', 'white', 'none'], random);
    // The position comes from a game that the filter keeps, so that few answers are empty.
    const moves = pick(kept.length > 0 ? kept : games, random)
      .moves.filter(({ point }) => point !== 'pass')
      .slice(0, depth)
      .map(({ point }) => turned(point, symmetry, size));
    if (moves.length >= 3) [moves[0], moves[2]] = [moves[2], moves[0]];
    const reached = await expectExplored(server, kept, { size, moves }, filter, mei.as);
    if (depth > 1) return;
    const query = `size=${size}&moves=${moves}&winner=${winner}&${filter}`;
    expect(idsOf(await allPages(server, query, mei.as, 10))).toEqual(
      idsOf(reached.filter(({ result }) => (result.winner ?? 'none') === winner)),
    );
  }

  async function compare() {
    await explore(server);
    for (const filter of Object.keys(filters)) {
      const depths = filter === '' ? [0, 1, 1, 2, 2, 3, 4, 5] : [0, 3];
      await Promise.all(depths.map((depth) => compareAt(filter, depth)));
    }
  }

  async function deleteGames(share) {
    const doomed = games.filter(() => random() < share);
    await Promise.all(doomed.map(({ id }) => server.delete(`/games/${id}`, ADMIN)));
    games = games.filter((game) => !doomed.includes(game));
  }

  await addGames(60);
  await compare();
  await deleteGames(0.6);
  await addGames(10);
  await compare();

  const countRows = (tx) =>
    Promise.all(
      [tx.explorerGame, tx.explorerVisit, tx.explorerTag, tx.explorerTotal].map((t) => t.count()),
    );
  expect(await withRows(server, countRows)).not.toContain(0);
  await deleteGames(1);
  expect(await withRows(server, countRows)).toEqual([0, 0, 0, 0]);
});
