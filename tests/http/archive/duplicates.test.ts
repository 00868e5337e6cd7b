import { digest } from '../../../src/service/secrets';
import { withRows } from '../../support/rows';
import { startTestServer } from '../../support/server';

const importOne = async (server, file, query = '') =>
  (await server.post(`/games/import${query}`, file)).body.imported[0];

/** Changes a game's row into what the first release would have written. */
const rewriteRow = (server, id, data) =>
  withRows(server, (tx) => tx.game.updateMany({ where: { id }, data }));

test('another event, round or note makes another game, whose id is not given away', async () => {
  const server = await startTestServer();
  const ids = new Set();
  for (const root of ['', 'EV[Cup]', 'EV[Cup]RO[2]', 'GC[private]', 'GC[private]'])
    ids.add((await importOne(server, `(;${root};B[hh])`, '?visibility=unlisted')).id);
  expect(ids.size).toBe(4);
});

describe('a game that the first release imported', () => {
  const AS_IT_READ = {
    rules: 'freestyle',
    moves: ['h8'],
    names: [null, null],
    date: null,
    result: [null, 'unknown'],
  };

  async function storedByFirstRelease(file, differences) {
    const server = await startTestServer();
    const { id } = await importOne(server, file);
    const { rules, moves, names, date, result } = { ...AS_IT_READ, ...differences };
    const recipe = ['import', rules, 15, moves, names, date, ...result, 'public'];
    await rewriteRow(server, id, { fingerprint: digest(JSON.stringify(recipe)) });
    return { server, id };
  }

  test.each([
    [
      '(;EV[Cup]DT[2025-03-01]RE[B+R];B[hh])',
      { date: '2025-03-01', result: ['black', 'recorded'] },
    ],
    ['(;PB[ Ann\nLee ];B[hh])', { names: [' Ann\nLee ', null] }],
    ['(;DT[1996-05]RE[白方认输];B[hh])', {}],
    ['(;RE[B+R];B[hh];W[];B[])', { moves: ['h8', 'pass', 'pass'], result: [null, 'double_pass'] }],
    ['Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n0,Freestyle\n', {}],
    ['(;RU[8];B[hh])', { rules: 'caro' }],
    ['(;DT[2025-03-00];B[hh])', {}],
    ['h8\nBlack wins', {}],
    ['{[C5];B(H,8)}\n先手胜', { rules: 'renju' }],
    ['<database><games><game><move>h8 1-0</move></game></games></database>', {}],
    [
      '(;RU[Renju]RE[白方认输];B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh])',
      {
        rules: 'renju',
        moves: 'h8 a15 i8 a13 j9 a11 j10 a9 j8'.split(' '),
        result: ['white', 'forbidden_move'],
      },
    ],
  ])('is recognised in %j', async (file, differences) => {
    const { server, id } = await storedByFirstRelease(file, differences);
    expect(await importOne(server, file)).toMatchObject({ id, duplicate: true });
  });

  test('is recognised where a C5 result was stored as the event', async () => {
    const asItRead = { rules: 'renju', names: ['A', 'B'] };
    const { server, id } = await storedByFirstRelease('(;EV[先手负];B[hh])', asItRead);
    expect(await importOne(server, '{[C5][A][B][先手负];B(H,8)}')).toMatchObject({ id });
  });

  test('is not taken for a move list with a score that it lacks', async () => {
    const { server } = await storedByFirstRelease('h8', {});
    expect((await importOne(server, 'h8 1-0')).duplicate).toBe(false);
  });

  test('is not taken for one with another event, or with a date or result that it lacks', async () => {
    const { server } = await storedByFirstRelease('(;B[hh])', {});
    for (const root of ['EV[Cup]', 'DT[2025-03-01]', 'RE[B+R]'])
      expect((await importOne(server, `(;${root};B[hh])`)).duplicate).toBe(false);
  });
});

test('a name is found without its stray spaces, also in a row of the first release', async () => {
  const server = await startTestServer();
  const name = ' Rene\u0301\u00a0 Oz\n';
  const { id } = await server.create({ player2: { name } });
  const find = async (asked) =>
    (await server.read(`/games?player=${encodeURIComponent(asked)}`)).games;
  expect(await find(name)).toMatchObject([{ id }]);
  await rewriteRow(server, id, { name2: name });
  expect(await find('René Oz')).toMatchObject([{ id, players: { player2: { name } } }]);
  expect(await find(' ')).toEqual([]);
});
