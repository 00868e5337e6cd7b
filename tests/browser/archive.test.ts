import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { psq, rowsOf, sgf } from './records';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const upload = async (text) => (await client.post('/games/import', text)).body.imported[0].id;

async function search(reader, name) {
  await reader.page.getByLabel('Player, event or note').fill(name);
  await reader.press('Search');
}

test.each(['America/New_York', 'Pacific/Kiritimati'])(
  'dates are the same in %s',
  async (timezoneId) => {
    const id = await upload(sgf('Ann', 'Bo', 'DT[2025-03-01]RO[4]GC[A quiet game]'));
    await upload(sgf('Undated', 'Bo'));
    const reader = await visit(`${client.url}/#/archive`, { timezoneId });
    const rows = rowsOf(reader, 'finished');
    expect(await rows.filter({ hasText: 'Undated' }).textContent()).toMatch(/3 moves$/);
    await rows.filter({ hasText: 'Mar 1, 2025' }).click();
    await reader.sees('Round 4 · Mar 1, 2025');
    await reader.sees('A quiet game');

    for (const [playedAt, shown] of [
      ['1996', '1996'],
      ['1996-05', 'May 1996'],
    ]) {
      const game = await client.game(id);
      await reader.page.route(`**/games/${id}`, (route) =>
        route.fulfill({ json: { ...game, info: { ...game.info, playedAt } } }),
      );
      await reader.page.reload();
      await reader.sees(`Round 4 · ${shown} ·`);
    }
  },
);

test('the names of a psq file are shown, with no colour', async () => {
  await upload(psq('EMBRYO', 'RAPFI'));
  const reader = await visit(`${client.url}/#/archive`);
  const row = rowsOf(reader, 'finished').filter({ hasText: 'EMBRYO' });
  await row.waitFor();
  expect(await row.locator('.without-stone').allTextContents()).toEqual(['EMBRYO', 'RAPFI']);
  await row.click();
  await reader.sees('EMBRYO – RAPFI');
  expect(await reader.page.locator('.player').allTextContents()).toEqual(['Black', 'White']);
});

test('Back restores the search, the paging and the scroll, and a reload the move', async () => {
  await upload(Array.from({ length: 50 }, (_, n) => sgf('Often', n)).join('') + sgf('Once', 'Bo'));
  const reader = await visit(`${client.url}/#/archive`);
  const { page } = reader;
  const rows = rowsOf(reader, 'finished');
  await rows.filter({ hasText: 'Once' }).waitFor();
  await search(reader, 'Often');
  await rows.filter({ hasText: 'Once' }).waitFor({ state: 'detached' });
  await reader.press('Show more');
  await rows.nth(35).scrollIntoViewIfNeeded();
  const top = await page.evaluate('scrollY');
  expect(top).toBeGreaterThan(1000);
  await rows.nth(35).click();

  await reader.sees('3. Black');
  await reader.type('ArrowLeft');
  await page.reload();
  await reader.sees('2. White');
  await reader.press('Review this game');
  await reader.sees('Accuracy');
  await page.reload();
  await reader.sees('Accuracy');
  expect(await reader.stoneCount()).toBe(2);

  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    expect(await page.getByLabel('Player, event or note').inputValue()).toBe('Often');
    expect(await rows.count()).toBe(40);
    await eventually(async () => expect(await page.evaluate('scrollY')).toBe(top));
  }
});

test.each([
  'game/',
  'game',
  'replay/',
  'review/',
  'game/%20',
  'game/..',
  'game/export',
  'game/events',
])('#/%s is no game, and the server is not asked', async (place) => {
  const reader = await visit(`${client.url}/#/${place}`);
  await reader.sees('There is no such game');
  expect(reader.requests.filter((request) => request.resourceType() === 'fetch')).toEqual([]);
});
