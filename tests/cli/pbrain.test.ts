import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshFolder } from '../support/database';
import { runGomoku, runSource } from '../support/process';

test('it plays until END, and loads nothing of the server', async () => {
  const cwd = freshFolder();
  writeFileSync(
    join(cwd, 'modules.cjs'),
    "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));",
  );
  const { child, printed, ended } = runGomoku(['pbrain'], {
    cwd,
    env: { NODE_OPTIONS: '--require ./modules.cjs' },
  });
  child.stdin.write('START 15\r\n');
  await printed(/OK\n/);
  child.stdin.write('BOARD\r\n0,1,1\r\n1,1,1\r\n2,1,1\r\n3,1,1\r\nDONE\r\nEND\r\nABOUT\r\n');
  const { code, stdout, stderr: modules } = await ended;
  expect([code, stdout]).toEqual([0, 'OK\n4,1\n']);
  expect(modules).toMatch(/brain\.ts/);
  expect(modules).not.toMatch(/node_modules.(express|@?prisma|better-sqlite3|piscina|pino|zod)/);
});

test('it ends with its input', async () => {
  const { child, ended } = runGomoku(['pbrain', '--level', '1']);
  child.stdin.end('ABOUT');
  expect(await ended).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^name=.*\n$/),
    stderr: '',
  });
});

test('pbrain-gomoku is the same command, with the same flags', async () => {
  const { child, ended } = runSource('src/cli/pbrain-main.ts', ['--level', '1']);
  child.stdin.end('START 15 15\r\nBEGIN\r\n');
  expect(await ended).toEqual({ code: 0, stdout: 'OK\n7,7\n', stderr: '' });
});

test('it refuses a level that there is not', async () => {
  expect(await runGomoku(['pbrain', '--level', '9']).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: 'gomoku: --level must be from 1 to 8, not 9.\n',
  });
});
