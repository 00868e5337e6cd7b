import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { hostPage, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const API_KEY = 'open sesame';
let api;

beforeAll(async () => (api = (await serve(freshFolder(), { API_KEY })).client.url));

async function giveKey(visitor, key) {
  await visitor.page.getByRole('textbox', { name: 'API key' }).fill(key);
  await visitor.type('Enter');
}

const importRecord = ({ page }) =>
  page.locator('input[type=file]').setInputFiles({
    name: 'game.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('h8 h10 i8 i10 j8 j10 a1 k10 a3 l10'),
  });

test('the key is asked for once, and then serves for hints, imports and reviews', async () => {
  const player = await visit(api);
  await player.press('Start game');
  await player.sees(`The server at ${api} needs its key`);
  await giveKey(player, 'a guess');
  await player.sees('did not accept that key');
  await giveKey(player, API_KEY);
  await player.play('h8');

  await player.page.reload();
  await player.press('Hint');
  await player.page.locator('.board .advice').waitFor();
  await player.page.getByRole('link', { name: 'Games' }).click();
  await importRecord(player);
  await Promise.all([player.page.waitForRequest('**/puzzles'), player.press('Review this game')]);
  await player.sees('Accuracy');

  const keyed = player.requests.filter((request) => 'x-api-key' in request.headers());
  const routes = keyed.map((request) => new URL(request.url()).pathname.split('/').pop());
  expect(new Set(routes)).toEqual(new Set(['games', 'hint', 'import', 'review', 'puzzles']));
});

test('the question can be declined, and an import goes on after it', async () => {
  const reader = await visit(api);
  await reader.page.getByRole('link', { name: 'Games' }).click();
  await importRecord(reader);
  await reader.press('Cancel');
  await reader.sees('1 failed');

  await importRecord(reader);
  await giveKey(reader, API_KEY);
  await reader.sees('10. White l10');
});

test("one server's key is never sent to another", async () => {
  const other = (await serve(freshFolder(), { API_KEY })).client.url;
  const site = await hostPage();
  const player = await visit(`${site}?api=${api}`);
  await player.press('Start game');
  await giveKey(player, API_KEY);
  await player.sees('Your turn');

  await player.page.goto(`${site}?api=${other}`);
  await player.press('Start game');
  await player.sees(`The server at ${other} needs its key`);
  const sent = player.requests.filter((request) => request.url().startsWith(other));
  expect(sent.filter((request) => 'x-api-key' in request.headers())).toEqual([]);
});
