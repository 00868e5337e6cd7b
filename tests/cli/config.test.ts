import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseConfig, policyOf, VARIABLE_NAMES } from '../../src/cli/config';
import { readEnvFile } from '../../src/cli/env-file';
import { Failure } from '../../src/cli/failure';
import { freshFolder } from '../support/database';

describe('settings', () => {
  test.each([{}, { PORT: '', HOST: '  ', PATH: '/bin' }])('%j gives the defaults', (env) => {
    expect(parseConfig(env)).toMatchObject({
      HOST: '127.0.0.1',
      PORT: 3000,
      DATABASE_URL: 'file:./data/gomoku.db',
      CORS_ORIGINS: 'loopback',
      REQUIRE_TOKENS: false,
      API_KEY: undefined,
      ADMIN_TOKEN: undefined,
      TRUST_PROXY: 0,
      LOG_LEVEL: 'info',
    });
  });

  test.each([
    ['HOST', '::1', '::1'],
    ['PORT', ' 8080 ', 8080],
    ['CORS_ORIGINS', '*', '*'],
    [
      'CORS_ORIGINS',
      'https://A.example:443/, capacitor://localhost',
      ['https://a.example', 'capacitor://localhost'],
    ],
    ['REQUIRE_TOKENS', 'TRUE', true],
    ['REQUIRE_TOKENS', '0', false],
    ['TRUST_PROXY', '2', 2],
    ['TRUST_PROXY', 'true', 1],
    ['TRUST_PROXY', 'false', 0],
    ['TRUST_PROXY', 'loopback, 10.0.0.0/8', ['loopback', '10.0.0.0/8']],
    ['LOG_LEVEL', 'WARN', 'warn'],
  ])('%s=%s is %j', (name, text, value) => {
    expect(parseConfig({ [name]: text })[name]).toEqual(value);
  });

  test.each([
    ['HOST', 'http://localhost'],
    ['PORT', '65536'],
    ['PORT', '80.5'],
    ['DATABASE_URL', 'games.db'],
    ['DATABASE_URL', 'file::memory:'],
    ['DATABASE_URL', 'mysql://user:hunter2@db.example/games'],
    ['CORS_ORIGINS', 'a.example'],
    ['CORS_ORIGINS', 'https://*.example'],
    ['CORS_ORIGINS', 'https://a.example/play'],
    ['REQUIRE_TOKENS', 'perhaps'],
    ['API_KEY', 'clé secrète'],
    ['TRUST_PROXY', '10.0.0.0/33'],
    ['LOG_LEVEL', 'loud'],
  ])('%s=%s is refused by name, without repeating the value', (name, text) => {
    const parse = () => parseConfig({ [name]: text });
    expect(parse).toThrow(Failure);
    expect(parse).toThrow(new RegExp(`^${name} is not valid: .+\\.$`));
    expect(parse).not.toThrow(text);
  });

  test.each([
    [{}, false],
    [{ HOST: 'localhost' }, false],
    [{ HOST: '::1', TRUST_PROXY: 'false' }, false],
    [{ HOST: '0.0.0.0' }, true],
    [{ HOST: '::' }, true],
    [{ TRUST_PROXY: 'loopback' }, true],
  ])('with %j the server faces others: %s', (env, facesOthers) => {
    expect(policyOf(parseConfig(env)).facesOthers).toBe(facesOthers);
  });
});

describe('.env', () => {
  function read(content) {
    const file = join(freshFolder(), '.env');
    writeFileSync(file, content);
    return readEnvFile(file, VARIABLE_NAMES);
  }

  test('may be missing, or a folder', () => {
    expect(readEnvFile(join(freshFolder(), '.env'), VARIABLE_NAMES)).toEqual({});
    expect(readEnvFile(freshFolder(), VARIABLE_NAMES)).toEqual({});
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
