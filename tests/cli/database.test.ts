import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { openDatabase, showUrl } from '../../src/cli/database';
import { defer } from '../support/cleanup';
import { freshSqliteFile } from '../support/database';
import { runGomoku } from '../support/process';

test('a link to a database in use does not get round its lock', async () => {
  const [file, link] = [freshSqliteFile(), freshSqliteFile()];
  const first = await openDatabase(`file:${file}`, 'DATABASE_URL', true);
  defer(() => first.close());
  symlinkSync(file, link);
  await expect(openDatabase(`file:${link}`, 'DATABASE_URL', true)).rejects.toThrow(
    'another server is using it',
  );
});

describe('a password reaches no message', () => {
  const SECRET = /hush|quiet/;
  let place;

  // A database that hangs up on everyone.
  beforeAll(async () => {
    const mock = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    defer(() => mock.close());
    await once(mock, 'listening');
    place = `127.0.0.1:${mock.address().port}`;
  });

  test.each([
    'postgresql://mei:hush-quiet@PLACE/games',
    'postgres://mei:hush@quiet@PLACE/games',
    'postgresql://PLACE/games?user=mei&password=hush',
    'postgresql://PLACE/games?password=hush@quiet',
    'postgresql://mei:hush@PLACE/games?schema=a-b',
    'postgresql://mei:hush@PLACE:x/games',
  ])('from %s', async (form) => {
    const error = await openDatabase(form.replace('PLACE', place), 'X', true).catch((e) => e);
    expect(error.message).toMatch(/^Cannot use the database postgres/);
    expect(error.message).not.toMatch(SECRET);
  });

  test.each(['/', '?', '#'])('when it holds a bare %s, which is explained', async (mark) => {
    const url = `postgresql://${place}${mark}hush@${place}/games`;
    await expect(openDatabase(url, 'X', true)).rejects.toThrow(
      /^Cannot use the database postgresql:\/\/\.\.\. \(X\): .* must be percent-encoded\.$/,
    );
  });

  test('when the host is missing', () => {
    expect(showUrl('postgresql://mei:hush')).toBe('postgresql://...');
  });

  test('of the command', async () => {
    const env = { DATABASE_URL: `postgresql://mei:hush@${place}/games` };
    const { code, stdout, stderr } = await runGomoku(['serve'], { env }).ended;
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toContain(`postgresql://${place}/games (DATABASE_URL)`);
    expect(stderr).not.toMatch(SECRET);
  });
});
