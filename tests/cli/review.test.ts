import { GameFilters } from '../../src/http/games/query-schemas';
import { eventually } from '../support/eventually';
import { runGomoku } from '../support/process';
import { MISSED, words } from '../support/puzzles';
import { inlineSearches } from '../support/searches';
import { startTestServer } from '../support/server';

const TINY = { size: 5, moves: ['c3', 'pass', 'pass'] };

test('it reviews the finished games that pass its filters, beside a server, once each', async () => {
  const server = await startTestServer();
  const run = (...args) => runGomoku(['review', ...args], { env: server.env }).ended;
  // White plays far away, and resigns when Black has a forced win.
  const moves = words('h8 a1 i8 a8 j9 a15');
  const { id } = await server.create({ moves, player1: { name: 'Zoë' } });
  await server.act(id, { type: 'resign', player: 'white' });
  await server.create({ ...TINY, visibility: 'unlisted' });
  await server.create({ player1: { name: 'Zoe is still playing' } });

  expect(await run('--q', 'zoe', '--played-since', '2020-01-01')).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^1 reviewed, with \d puzzles?; 0 had a review, 0 failed\.\n$/),
    stderr: '',
  });
  inlineSearches({ isHeld: true });
  const { puzzles } = await server.read(`/games/${id}/puzzles?wait=false`);
  expect(puzzles).toContainEqual(expect.objectContaining({ toMove: 'black', missed: false }));
  expect((await run()).stdout).toBe('1 reviewed, with 0 puzzles; 1 had a review, 0 failed.\n');
});

test('Ctrl-C keeps what is done, and says how to go on', async () => {
  const key = { 'X-API-Key': 'a-key-that-is-long-enough' };
  const server = await startTestServer({ API_KEY: key['X-API-Key'] });
  for (let count = 0; count < 30; count++) await server.create({ moves: MISSED }, key);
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
