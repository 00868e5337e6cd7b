import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFiles } from '../../src/cli/record-files';
import { sample, TEXTS } from '../records/reading';
import { freshFolder } from '../support/database';
import { runGomoku } from '../support/process';
import { startTestServer } from '../support/server';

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
