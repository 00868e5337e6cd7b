import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'iconv-lite';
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

async function importArchives(files) {
  const cwd = folderOf(files);
  const env = { DATABASE_URL: `file:${join(cwd, 'games.db')}` };
  const { code, stdout, stderr } = await runGomoku(['import', 'club'], { cwd, env }).ended;
  return { code, stdout, failures: stderr.trim().split('\n') };
}

test('an archive that is damaged or packed by another method says so', async () => {
  const content = '(;RU[Renju];B[hh])';
  /** Overwrites a field of the entry's line in the archive's directory. */
  const zipWith = (offset, bytes) => {
    const zip = zipOf([{ name: 'a.sgf', content }]);
    zip.set(bytes, zip.indexOf('PK\x01\x02') + offset);
    return zip;
  };
  const [METHOD, CHECKSUM, LZMA] = [10, 16, 14];
  expect(
    await importArchives({
      'club/1.zip': zipWith(CHECKSUM, [1, 2, 3, 4]),
      'club/2.zip': zipWith(METHOD, [LZMA]),
    }),
  ).toEqual({
    code: 1,
    stdout: expect.stringMatching(/^0 imported, 0 already there, 2 failed/),
    failures: [
      /1.zip.a.sgf: .*damaged/,
      /2.zip.a.sgf: .*other than Deflate. Unpack the archive yourself/,
    ].map((line) => expect.stringMatching(line)),
  });
});

test('archives without records fail as an empty folder does', async () => {
  const files = { 'club/1.zip': zipOf([]), 'club/2.zip': zipOf([{ name: 'a.lib', content: '' }]) };
  expect(await importArchives(files)).toMatchObject({
    code: 1,
    failures: ['gomoku: There is no record file in club.'],
  });
});

test('names in an undeclared encoding lose no file, and are readable in a failure', async () => {
  const entry = (name, encoding, content = '') => ({
    name: encode(name, encoding),
    content,
    flags: 0,
  });
  const { stdout, failures } = await importArchives({
    'club/cup.zip': zipOf([
      // The last byte of 表 and of 功 is a backslash.
      entry('棋譜表.sgf', 'shift_jis', '(;RU[Renju];B[hh])'),
      entry('成功.sgf', 'big5', '(;RU[Renju];B[hi])'),
      entry('windows\\', 'ascii'),
      entry('.\\a.sgf', 'ascii', '(;RU[Renju];B[hj])'),
      entry('决赛.sgf', 'utf-8'),
      entry('全国五子棋比赛/决赛.sgf', 'gbk'),
    ]),
  });
  expect(stdout).toBe('3 imported, 0 already there, 2 failed, from 5 files.\n');
  expect(failures).toEqual([
    expect.stringContaining('cup.zip/决赛.sgf: '),
    expect.stringContaining('cup.zip/全国五子棋比赛/决赛.sgf: '),
  ]);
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
