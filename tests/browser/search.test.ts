import { readFileSync } from 'node:fs';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { signedIn, signUp } from './members';
import { pick, rowsOf, sgf } from './records';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const WORDS = 'Player, event or note';
let client;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  await client.post('/games/import', sgf('Zoë Ek', 'Bo', 'EV[Tallinn Open]DT[2021-05-01]'));
  await client.post('/games/import', sgf('曹冬', 'Bo', 'DT[2023-08-09]GC[A quiet game]'));
  await client.post(
    '/games/import',
    '(;GM[4]SZ[15]RU[Renju]PB[Ando]PW[Bo]DT[2019-01-02];B[hh];W[hg];B[ig])',
  );
});

/** Waits until the list has the games of these black players, in this order. */
const finds = (reader, ...names) =>
  eventually(async () =>
    expect(await rowsOf(reader, 'finished').locator('.black').allTextContents()).toEqual(names),
  );

const searchesOf = ({ requests }) =>
  requests.map((request) => new URL(request.url()).searchParams.get('q')).filter(Boolean);

test('part of a name, an event or a note is found as one types', async () => {
  const reader = await visit(`${client.url}/#/archive`);
  await reader.enter(WORDS, 'zoe');
  await finds(reader, 'Zoë Ek');
  await reader.enter(WORDS, 'quiet');
  await finds(reader, '曹冬');
  await reader.enter(WORDS, 'LLINN');
  await finds(reader, 'Zoë Ek');
  await reader.sees('Tallinn Open');

  await reader.enter(WORDS, '<b>&q=?#%');
  await reader.sees('No game matches this search.');
  await reader.page.reload();
  expect(await reader.page.getByLabel(WORDS).inputValue()).toBe('<b>&q=?#%');
  await reader.follow('Clear the search');
  await finds(reader, 'Ando', '曹冬', 'Zoë Ek');
});

test('a slow answer to an earlier search is dropped', async () => {
  const reader = await visit(`${client.url}/#/archive`);
  const { page } = reader;
  await page.route('**/games?q=zoe*', () => {});
  await Promise.all([page.waitForRequest('**/games?q=zoe*'), reader.enter(WORDS, 'zoe')]);
  const [dropped] = await Promise.all([
    page.waitForEvent('requestfailed'),
    reader.enter(WORDS, 'ando'),
  ]);
  expect(dropped.url()).toContain('q=zoe');
  await finds(reader, 'Ando');
});

test('what an input method is still composing is not searched for', async () => {
  const reader = await visit(`${client.url}/#/archive`, { ...PHONE, locale: 'zh-CN' });
  const { page } = reader;
  await page.getByLabel('棋手、赛事或备注').focus();
  await page.clock.install();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', {
    text: 'cao',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await page.clock.runFor(2000);
  await browser.send('Input.insertText', { text: '曹' });
  await finds(reader, '曹冬');
  expect(searchesOf(reader)).toEqual(['曹']);
});

test('a phone shows the search first, with a way down to the import', async () => {
  const reader = await visit(`${client.url}/#/archive`, PHONE);
  const isInView = async (control) => (await control.boundingBox()).y < PHONE.viewport.height / 2;
  const picker = reader.page.getByRole('button', { name: 'Choose files' });
  expect(await isInView(reader.page.getByLabel(WORDS))).toBe(true);
  expect(await isInView(picker)).toBe(false);
  await reader.press('Import…');
  expect(await isInView(picker)).toBe(true);
});

test('dates, the opening and the order are kept in the address', async () => {
  const reader = await visit(`${client.url}/#/archive`);
  const { page } = reader;
  await page.getByText('Filters and order').click();
  await reader.choose('Order', 'Last played first');
  await finds(reader, '曹冬', 'Zoë Ek', 'Ando');
  await reader.enter('Played until', '2021-05-01');
  await finds(reader, 'Zoë Ek', 'Ando');
  await reader.enter('Played from', '2019-01-03');
  await finds(reader, 'Zoë Ek');

  const other = await visit(page.url());
  await finds(other, 'Zoë Ek');
  await other.sees('Filters and order (3)');
  await other.enter('Played from', '');
  await other.page.getByLabel('Opening').selectOption('D4');
  await finds(other, 'Ando');
  await rowsOf(other, 'finished').click();
  await other.sees('3. Black');
  await other.page.goBack();
  await finds(other, 'Ando');
  expect(await other.page.getByLabel('Opening').inputValue()).toBe('D4');
});

test('what the form cannot show is dropped from a mistyped address', async () => {
  const query = 'q=ando&rules=chess&playedSince=2021-02-30&sort=up&whose=imported';
  await finds(await visit(`${client.url}/#/archive?${query}`), 'Ando');
});

test('a search that fails shows no earlier games, and can be tried again', async () => {
  const reader = await visit(`${client.url}/#/archive`);
  await reader.page.route('**/games?q=*', (route) => route.abort());
  await reader.enter(WORDS, 'ando');
  await finds(reader);
  await reader.page.unroute('**/games?q=*');
  await reader.press('Try again');
  await finds(reader, 'Ando');
});

async function download(reader, format) {
  const control = reader.page.locator('.downloads').getByText(format);
  const [file] = await Promise.all([reader.page.waitForEvent('download'), control.click()]);
  return readFileSync(await file.path(), 'utf8');
}

test('the games found are downloaded as one file', async () => {
  const reader = await visit(`${client.url}/#/archive?playedUntil=2022-01-01`);
  for (const format of ['JSON', 'SGF', 'RIF']) {
    const { body } = await client.post('/games/import?dryRun=true', await download(reader, format));
    expect(body.imported.map(({ players }) => players[0].name).sort()).toEqual(['Ando', 'Zoë Ek']);
  }
});

test("an account's imports are on all its devices, and it can delete them", async () => {
  const mei = await signUp(client, 'mei');
  const laptop = await visit(`${client.url}/#/archive?whose=imported`, signedIn(client, mei));
  await laptop.sees('What you import while signed in appears here');
  await laptop.choose('Who can find the games', 'Only those with the link');
  await pick(laptop, { 'club.sgf': sgf('Kept', 'Bo') + sgf('Dropped', 'Bo') });
  await finds(laptop, 'Dropped', 'Kept');

  await laptop.page.locator('.deletable', { hasText: 'Dropped' }).getByRole('button').click();
  await laptop.press('Delete');
  await finds(laptop, 'Kept');
  await laptop.page.reload();
  await finds(laptop, 'Kept');
  expect(await rowsOf(laptop, 'own-imports').locator('.black').allTextContents()).toEqual(['Kept']);

  const phone = await visit(`${client.url}/#/archive`, { ...PHONE, ...signedIn(client, mei) });
  await finds(phone, 'Ando', '曹冬', 'Zoë Ek');
  await phone.page.getByLabel('My imports').check();
  await finds(phone, 'Kept');
  expect((await download(phone, 'SGF')).match(/PB\[.*?]/g)).toEqual(['PB[Kept]']);
});
