import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { parseConfig, VARIABLE_NAMES } from '../../src/cli/config';
import { readEnvFile } from '../../src/cli/env-file';
import { freshFolder } from '../support/database';
import { runGomoku, runSource } from '../support/process';

describe('.env', () => {
  function read(content) {
    const file = join(freshFolder(), '.env');
    writeFileSync(file, content);
    return readEnvFile(file, VARIABLE_NAMES).variables;
  }

  test('may be missing, or a folder', () => {
    expect(readEnvFile(join(freshFolder(), '.env'), VARIABLE_NAMES).variables).toEqual({});
    expect(readEnvFile(freshFolder(), VARIABLE_NAMES).variables).toEqual({});
  });

  test.each([
    ['with comments, quotes and export', '# PORT=1\nexport PORT=4000 # here\nAPI_KEY="a#b"\n'],
    ['with a BOM and CRLF', "\ufeffPORT=4000\r\nAPI_KEY='a#b'\r\n"],
    ['in UTF-16', Buffer.from('\ufeffPORT=4000\r\nAPI_KEY="a#b"', 'utf16le')],
  ])('is read %s', (_, content) => {
    expect(read(content)).toEqual({ PORT: '4000', API_KEY: 'a#b' });
  });

  test.each(['PORT 4000', 'port=4000', 'set PORT=4000'])(
    'does not skip "%s" in silence',
    (line) => {
      expect(() => read(`HOST=::1\n${line}\n`)).toThrow('line 2: write this setting as PORT=value');
    },
  );

  test.each(['API_KEY=#x7', 'API_KEY=x#7'])('does not cut "%s" short in silence', (line) => {
    expect(() => read(line)).toThrow('line 1: a # would cut API_KEY short');
  });

  test('in another encoding is refused', () => {
    expect(() => read(Buffer.from('API_KEY=é', 'latin1'))).toThrow('Save it as UTF-8');
  });

  test('.env.example shows every setting with a valid value, and sets none', () => {
    const example = readFileSync(join(__dirname, '../../.env.example'), 'utf8');
    expect(read(example)).toEqual({});
    const shown = read(example.replace(/^# (?=[A-Z_]+=)/gm, ''));
    expect(Object.keys(shown).sort()).toEqual([...VARIABLE_NAMES].sort());
    // The example's engine is not installed here.
    const ENGINES = shown.ENGINES.replace(/=.*/, () => `=${process.execPath}`);
    expect(parseConfig({ ...shown, ENGINES }).PORT).toBe(3000);
  });
});

describe('a .env that is a link', () => {
  function readLinkTo(target) {
    const file = join(freshFolder(), '.env');
    symlinkSync(target, file);
    return readEnvFile(file, VARIABLE_NAMES).variables;
  }

  test('to a file is followed', () => {
    const target = join(freshFolder(), 'secrets');
    writeFileSync(target, 'API_KEY=x7');
    expect(readLinkTo(target)).toEqual({ API_KEY: 'x7' });
  });

  test('to a folder or to the null device sets nothing', () => {
    expect(readLinkTo(freshFolder())).toEqual({});
    expect(readLinkTo(devNull)).toEqual({});
  });
});

describe('one line stops a command when .env is', () => {
  const stopped = (cause) => ({
    code: 1,
    stdout: '',
    stderr: `gomoku: Cannot read .env: ${cause}.\n`,
  });

  test.each([
    [
      'a dangling link',
      ['serve'],
      ['ln', '-s', 'gone'],
      'it is a link to a file that does not exist',
    ],
    [
      'a link loop',
      ['backup', 'a.db'],
      ['ln', '-s', '.env'],
      'it is a link that leads round in a loop',
    ],
    ['a pipe', ['import', '.'], ['mkfifo'], 'it is a pipe, a socket or a device, not a file'],
  ])('%s', async (_, command, [program, ...args], cause) => {
    const cwd = freshFolder();
    execFileSync(program, [...args, '.env'], { cwd });
    expect(await runGomoku(command, { cwd, env: { PORT: '0' } }).ended).toEqual(stopped(cause));
  });
});

test('a .env that this user may not read is refused', async () => {
  const cwd = freshFolder();
  chmodSync(cwd, 0o755);
  writeFileSync(join(cwd, '.env'), 'API_KEY=x7', { mode: 0 });
  const { stdout } = await runSource('tests/cli/load-config-unprivileged.ts', [], { cwd }).ended;
  expect(stdout).toBe('Cannot read .env: this user has no permission to read it.\n');
});

describe('a line of .env', () => {
  function warningsAbout(line) {
    const file = join(freshFolder(), '.env');
    writeFileSync(file, `API_KEY=old\n${line}\n`);
    return readEnvFile(file, VARIABLE_NAMES).warnings.map((text) => text.replace(file, '.env'));
  }

  const ignored = (name) => `${name} is ignored here. Write it on its own line, as ${name}=value.`;
  const strayQuote = 'the quotes do not enclose all of API_KEY, so they are part of its value.';

  test.each([
    ['set API_KEY=x7', ignored('API_KEY')],
    ['set "ADMIN_TOKEN=x7"', ignored('ADMIN_TOKEN')],
    ['declare -x ADMIN_TOKEN="x7"', ignored('ADMIN_TOKEN')],
    ['  - REQUIRE_TOKENS=true', ignored('REQUIRE_TOKENS')],
    ['API_KEY=x7 ADMIN_TOKEN=y8', ignored('ADMIN_TOKEN')],
    ['API_KEY="x7', strayQuote],
    ["API_KEY='x7';", strayQuote],
    ['API_KEY: x#7', 'a # cuts API_KEY short. Put the value in quotes.'],
  ])('gets a warning: %s', (line, warning) => {
    expect(warningsAbout(line)).toEqual([`.env, line 2: ${warning}`]);
  });

  test.each([
    '# ADMIN_TOKEN=x7',
    '; ADMIN_TOKEN=x7',
    'PORT=80 # or HOST=::',
    'export API_KEY = "x#7" # quoted',
    `API_KEY="'x7"`,
    'OTHER_API_KEY=x7',
    'ODBC="HOST=db PORT=1"',
  ])('gets no warning: %s', (line) => {
    expect(warningsAbout(line)).toEqual([]);
  });
});
