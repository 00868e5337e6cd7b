import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

test.each([
  ['en-GB', 'Start game', 'A custom clock needs minutes', 'between a second and a year'],
  ['zh-CN', '开始对局', '自定义用时须填写', '一秒到一年之间'],
])('a custom clock that is refused is explained in %s', async (locale, start, empty, long) => {
  const player = await visit(client.url, { locale });
  await player.page.locator('#clock').selectOption('own');
  for (const id of ['minutes', 'increment', 'moveLimit']) await player.page.fill(`#${id}`, '0');
  await player.press(start);
  await player.sees(empty);
  await player.page.fill('#minutes', '9999999');
  await player.press(start);
  await player.sees(long);
});

const answer = (status, contentType, body) => (route) =>
  route.fulfill({ status, contentType, body });

test.each([
  ['a dead network', (route) => route.abort(), 'Check your connection'],
  ["a proxy's error", answer(502, 'text/html', '<h1>Bad Gateway</h1>'), 'Something else answered'],
  ["a portal's page", answer(200, 'text/html', '<h1>Sign in</h1>'), 'Something else answered'],
  ['an answer that trips the page', answer(200, 'application/json', '{}'), 'Something went wrong'],
  [
    'a code from a newer server',
    answer(418, 'application/problem+json', '{"code":"new_code","detail":"Jargon."}'),
    'a reason that this page does not know',
  ],
])('%s gets a plain sentence', async (_, respond, sentence) => {
  const player = await visit('about:blank');
  await player.page.route('**/rules', respond);
  await player.page.goto(client.url);
  await player.sees(sentence);
});
