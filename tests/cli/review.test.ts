import { GameFilters } from '../../src/http/games/query-schemas';
import { THREADS_PER_LANE } from '../../src/players/pool';
import { eventually } from '../support/eventually';
import { runGomoku } from '../support/process';
import { MISSED, words } from '../support/puzzles';
import { inlineSearches } from '../support/searches';
import { startTestServer } from '../support/server';

const TINY = { size: 5, moves: ['c3', 'pass', 'pass'] };

test('it reviews the finished games that pass its filters and have no review, beside a server', async () => {
  const searches = inlineSearches();
  const server = await startTestServer();
  const player1 = { name: 'Zoë' };
  // White resigns before Black's double three at d3. A board this small is searched quickly.
  const moves = words('b3 a1 c3 f1 d4 a6 d5 f6');
  const { id } = await server.create({ size: 6, moves, player1 });
  await server.act(id, { type: 'resign', player: 'white' });
  await server.create({ ...TINY, player1, visibility: 'unlisted' });
  await server.read(`/games/${(await server.create({ ...TINY, player1 })).id}/review`);
  await server.create({ ...TINY, player1: { name: 'Bo' } });
  await server.create({ player1: { name: 'Zoe is still playing' } });

  const args = ['review', '--q', 'zoe', '--played-since', '2020-01-01'];
  expect(await runGomoku(args, { env: server.env }).ended).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^2 reviewed, with \d puzzles?; 1 had a review, 0 failed\.\n$/),
    stderr: '',
  });
  searches.isHeld = true;
  const { puzzles } = await server.read(`/games/${id}/puzzles?wait=false`);
  expect(puzzles).toContainEqual(expect.objectContaining({ toMove: 'black', missed: false }));
});

test('Ctrl-C keeps what is done, and says how to go on', async () => {
  const key = { 'X-API-Key': 'a-key-that-is-long-enough' };
  const server = await startTestServer({ API_KEY: key['X-API-Key'] });
  // These keep every thread busy once the newest game, which comes first, is done.
  for (let count = 0; count < 2 * THREADS_PER_LANE; count++)
    await server.create({ moves: MISSED }, key);
  const newest = await server.create(TINY, key);
  const { child, ended } = runGomoku(['review'], { env: server.env });
  // Without the key, this reads a review and cannot start one.
  await eventually(() => server.read(`/games/${newest.id}/review`));
  child.kill('SIGINT');
  expect(await ended).toEqual({
    code: 130,
    stdout: expect.stringMatching(/^[1-9]\d? reviewed, .* 0 failed\.\nStopped\. Run .* again/),
    stderr: '',
  });
});

test('each filter of the list is a flag, and a bad value is named', async () => {
  const { stdout } = await runGomoku(['review', '--help']).ended;
  const flags = stdout.match(/--[\w-]+/g).map((flag) => flag.replaceAll('-', ''));
  expect(flags).toEqual(
    expect.arrayContaining(Object.keys(GameFilters.shape).map((name) => name.toLowerCase())),
  );
  expect(await runGomoku(['review', '--played-since', 'spring']).ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gomoku: --played-since is not valid: /),
  });
});
