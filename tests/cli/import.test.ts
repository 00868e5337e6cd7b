import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFiles } from '../../src/cli/record-files';
import { MAX_IMPORT_BYTES } from '../../src/service/archive/archive';
import { sample, TEXTS } from '../records/reading';
import { freshFolder } from '../support/database';
import { runGomoku } from '../support/process';
import { startTestServer } from '../support/server';
import { zipOf } from '../support/zip';

function folderOf(files) {
  const folder = freshFolder();
  mkdirSync(join(folder, 'club'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test('a folder gives its records in order, and neither hidden files nor linked folders', () => {
  const folder = folderOf({ 'b.SGF': '', 'club/a.psq': '', '._b.sgf': '', 'logo.png': '' });
  symlinkSync(folder, join(folder, 'circle'));
  const { files, skipped } = findFiles([folder, join(folder, 'logo.png')]);
  expect(files.map(({ path }) => path.slice(folder.length + 1))).toEqual([
    'b.SGF',
    'club/a.psq',
    'logo.png',
  ]);
  expect(skipped).toBe(2);
  expect(() => findFiles([join(folder, 'nothing')])).toThrow('is not a file or a folder');
});

test('it imports beside a server, names each failure, and can be run again', async () => {
  const server = await startTestServer();
  const cwd = folderOf({
    'club/a.psq': TEXTS.psq,
    'club/b.sgf': sample('gbk.sgf'),
    'club/c.sgf': '(;B[aa])(;PB[Ann]PW[Bo];B[hh];W[hh])',
    'club/notes.txt': 'Dear diary',
  });
  const run = (...args) => runGomoku(['import', ...args], { cwd, env: server.env }).ended;

  expect(await run('club', '--rules', 'caro')).toEqual({
    code: 1,
    stdout: '3 imported, 0 already there, 2 failed, from 4 files.\n',
    stderr: expect.stringMatching(
      /^club.c\.sgf, game 2 \(Ann - Bo\): Move 2: .*\nclub.notes\.txt: No game .*\n$/,
    ),
  });
  const { games } = await server.read('/games');
  expect(games.map(({ rules }) => rules)).toEqual(['caro', 'caro', 'renju']);

  expect(await run('club/a.psq')).toEqual({
    code: 0,
    stdout: '0 imported, 1 already there, 0 failed, from 1 file.\n',
    stderr: '',
  });
});

test('a bad flag stops it in one line', async () => {
  expect(await runGomoku(['import', '.', '--size', '99']).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: 'gomoku: --size is not valid: expected a whole number from 5 to 26.\n',
  });
});

test('a zip archive is read like a folder, and a bad entry costs only itself', async () => {
  const server = await startTestServer();
  const cwd = folderOf({
    'club/cut.zip': zipOf([{ name: 'a.sgf', content: '(;B[aa])' }]).subarray(0, 40),
    'club/cup.ZIP': zipOf([
      { name: 'cup/', content: '' },
      { name: 'cup/决赛.sgf', content: '(;RU[Renju]PB[Zip];B[hh])' },
      { name: '__MACOSX/cup/._a.sgf', content: '\0\0' },
      { name: 'logo.png', content: '' },
      { name: 'locked.sgf', content: '(;B[ab])'.repeat(9), flags: 1 },
      { name: 'huge.sgf', content: ' '.repeat(MAX_IMPORT_BYTES + 1) },
      { name: 'liar.sgf', content: ' '.repeat(100_000), size: 10 },
      { name: 'inner.zip', content: '' },
      { name: '../outside.sgf', content: '(;RU[Renju]PB[Zip];B[hi])' },
    ]),
  });
  const { code, stdout, stderr } = await runGomoku(['import', 'club'], { cwd, env: server.env })
    .ended;
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/^2 imported, 0 already there, 5 failed, from 7 files.\n1 skipped/),
  ]);
  expect(stderr.trim().split('\n')).toEqual(
    [
      /locked.sgf: .*password/,
      /huge.sgf: .*over 16 MiB/,
      /liar.sgf: .*too many bytes/,
      /inner.zip: .*inside an archive/,
      /cut.zip: Cannot unpack/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect((await server.read('/games?player=Zip')).games).toHaveLength(2);
});

test('--dry-run stores nothing and finds repeats across files, and --encoding is passed on', async () => {
  const server = await startTestServer();
  const korean = Buffer.from('(;RU[Renju]PB[\xb9\xda\xc1\xf6\xc8\xc6];B[hh])', 'latin1');
  const cwd = folderOf({ 'club/a.sgf': korean, 'club/b.sgf': korean });
  const run = (...args) => runGomoku(['import', 'club', ...args], { cwd, env: server.env }).ended;
  expect((await run('--dry-run')).stdout).toMatch(
    /^1 imported, 1 already there.*\nThis was a dry run[^]*encoding_guessed[^]*--encoding/,
  );
  expect((await server.read('/games')).games).toEqual([]);
  await run('--encoding', 'euc-kr');
  expect((await server.read('/games')).games).toMatchObject([
    { players: { player1: { name: '박지훈' } } },
  ]);
});
