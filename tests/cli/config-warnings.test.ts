import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VARIABLE_NAMES } from '../../src/cli/config';
import { warningAbout } from '../../src/cli/config-warnings';
import { readEnvFile } from '../../src/cli/env-file';
import { freshFolder } from '../support/database';
import { runGomoku, serve } from '../support/process';

function warningsAbout(content, env) {
  const path = join(freshFolder(), '.env');
  writeFileSync(path, content);
  const file = readEnvFile(path, VARIABLE_NAMES);
  return VARIABLE_NAMES.flatMap((name) => warningAbout(name, env, file) ?? []);
}

test.each([
  [
    'API_KEY=x7\nAPI_KEY=',
    {},
    'API_KEY is set in .env and emptied by a later line, so no request needs a key.',
  ],
  [
    'REQUIRE_TOKENS=true\nREQUIRE_TOKENS=" "',
    {},
    'REQUIRE_TOKENS is set in .env and emptied by a later line, so its default applies.',
  ],
  ['API_KEY= #x7', {}, 'API_KEY is empty in .env, so no request needs a key.'],
  [
    '',
    { ADMIN_TOKEN: ' ' },
    'ADMIN_TOKEN is empty in the environment, so anyone can read /metrics and nobody can delete a game.',
  ],
  [
    'API_KEY=x7',
    { API_KEY: '' },
    'API_KEY is empty in the environment, so the value in .env applies.',
  ],
])('.env %j with the environment %j warns of an empty value', (content, env, warning) => {
  expect(warningsAbout(content, env)).toEqual([warning]);
});

test.each([
  ['API_KEY', '${SECRET}'],
  ['API_KEY', 'prod-${SECRET:-x7}'],
  ['ADMIN_TOKEN', '$SECRET'],
  ['ADMIN_TOKEN', '$(cat SECRET)'],
  ['DATABASE_URL', 'postgresql://gomoku:$SECRET@db.example/games'],
  ['DATABASE_URL', 'file:${SECRET}/games.db'],
])('%s=%s is reported as not expanded, without its value', (name, value) => {
  const warning = (place) =>
    `${name} in ${place} seems to refer to a variable with $. Nothing is expanded, so the text is used exactly as written.`;
  expect(warningsAbout(`${name}=${value}`, {})).toEqual([warning('.env')]);
  expect(warningsAbout('', { [name]: value })).toEqual([warning('the environment')]);
});

test.each([
  ['', {}],
  ['PORT=', { HOST: '' }],
  ['API_KEY=\nAPI_KEY=x7', {}],
  ['API_KEY=x7\nAPI_KEY=', { API_KEY: 'y8' }],
  ['API_KEY=${SECRET}', { API_KEY: 'y8' }],
  ['API_KEY=pa$word\nADMIN_TOKEN=$2b$10$x7', {}],
])('.env %j with the environment %j gets no warning', (content, env) => {
  expect(warningsAbout(content, env)).toEqual([]);
});

test('a server warns on standard error, and uses its settings as they are written', async () => {
  const cwd = freshFolder();
  writeFileSync(join(cwd, '.env'), 'API_KEY=${SECRET}\nADMIN_TOKEN=x7\nADMIN_TOKEN=\n');
  const { client, child, ended } = await serve(cwd, { SECRET: 'y8' });
  expect((await client.post('/games', {}, { 'X-API-Key': '${SECRET}' })).status).toBe(201);
  expect((await client.get('/metrics')).status).toBe(200);
  child.kill();
  const { stderr } = await ended;
  expect(stderr).toMatch(/^gomoku: warning: API_KEY .+\ngomoku: warning: ADMIN_TOKEN .+\n$/);
  expect(stderr).not.toMatch(/SECRET|x7|y8/);
});

test('LOG_LEVEL does not silence a warning', async () => {
  const env = { LOG_LEVEL: 'silent', API_KEY: '' };
  const { stderr } = await runGomoku(['backup', 'a.db'], { env }).ended;
  expect(stderr).toContain('gomoku: warning: API_KEY is empty in the environment');
});
