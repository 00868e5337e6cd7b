import { parseConfig, policyOf } from '../../src/cli/config';
import { Failure } from '../../src/cli/failure';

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
  ])('with %j the server faces others: %s', (env, isReachableByOthers) => {
    expect(policyOf(parseConfig(env)).isReachableByOthers).toBe(isReachableByOthers);
  });
});
