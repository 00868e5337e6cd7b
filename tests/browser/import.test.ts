import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { drop, pick, psq, rowsOf, sgf, uploadsOf, waitForReview } from './records';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const visitArchive = (url = client.url) => visit(`${url}/#/archive`);

function writeFiles(files) {
  const folder = freshFolder();
  return Object.entries(files).map(([name, text]) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  });
}

/** Holds the page's uploads until the function that it gives is called. */
async function holdUploads({ page }) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/games/import*', (route) => released.then(() => route.continue()));
  return release;
}

test.each([
  [
    'en-GB',
    '4 files: 3 new, 1 already there, 2 failed',
    ['Failed', 'New', 'Already there'],
    /^[ -~·]+$/,
  ],
  ['zh-CN', '4 个文件：新增 3，重复 1，失败 2', ['失败', '新增', '重复'], /局 · .*\p{Script=Han}/u],
])(
  'four files with one broken, dropped on any screen, in %s',
  async (locale, summary, fates, language) => {
    const broken = '(;PB[Hal]PW[<b>Ida];B[hh];W[hh])(;B[aa];W[aa])';
    const reader = await visit((await serve(freshFolder())).client.url, { ...PHONE, locale });
    await drop(
      reader,
      writeFiles({
        'a.sgf': sgf('Ann', 'Bo') + sgf('Cy', 'Bo'),
        'b.sgf': broken,
        'c.sgf': sgf('Ann', 'Bo'),
        'd.psq': psq('EMBRYO', 'Bo'),
      }),
    );
    await reader.sees(summary);
    const rows = rowsOf(reader, 'report');
    const [failed, added, duplicate] = fates;
    const tags = [failed, failed, added, added, duplicate, added];
    expect(await rows.locator('.tag').allTextContents()).toEqual(tags);
    const names = await reader.page.locator('#report h3 bdi').allTextContents();
    expect(names).toEqual(['b.sgf', 'a.sgf', 'c.sgf', 'd.psq']);
    expect(await rows.first().locator('bdi').allTextContents()).toEqual(['Hal', '<b>Ida']);
    expect(await rows.last().locator('.without-stone').allTextContents()).toEqual(['EMBRYO', 'Bo']);

    const { detail } = (await client.post('/games/import', broken)).body.failed[0];
    const cause = await rows.first().locator('small').textContent();
    expect(cause).toMatch(language);
    expect(cause).not.toContain(detail);
    expect(await reader.page.evaluate('document.documentElement.scrollWidth')).toBe(360);

    await rows.nth(2).click();
    await reader.seesOnBoard('stone', 'h8');
    await reader.page.goBack();
    await reader.sees(summary);
    await reader.page.reload();
    await reader.sees(summary);
    await reader.page.locator('#report-filter').selectOption({ label: duplicate });
    expect(await rows.locator('.tag').allTextContents()).toEqual([duplicate]);
  },
);

test('a dropped folder gives all its records, and no other file leaves the device', async () => {
  const games = Array.from({ length: 105 }, (_, n) => [`club/2025/${n}.sgf`, sgf('Club', n)]);
  const [photo] = writeFiles({
    'club/photo.jpg': 'private',
    'club/.hidden.sgf': 'private',
    ...Object.fromEntries(games),
  });
  const reader = await visitArchive();
  await drop(reader, [dirname(photo)]);
  await reader.sees('105 files: 105 new, 0 already there, 0 failed');
  await reader.sees('Skipped 1 file');
  expect(uploadsOf(reader)).toHaveLength(105);

  const chooser = reader.page.waitForEvent('filechooser');
  await reader.press('Choose a folder');
  await (await chooser).setFiles(dirname(photo));
  await reader.sees('105 files: 0 new, 105 already there, 0 failed');
});

test("a folder's .sav files are sent as records", async () => {
  const [path] = writeFiles({ 'yixin/a.sav': 'h8 i9 a1', 'yixin/b.SAV': 'h8 i9 a2' });
  const reader = await visitArchive();
  await drop(reader, [dirname(path)]);
  await reader.sees('2 files:');
  expect(uploadsOf(reader)).toHaveLength(2);
});

test('an import goes on behind another screen, and waits out 429 and 503', async () => {
  const reader = await visitArchive();
  const release = await holdUploads(reader);
  const statuses = [429, 503];
  await reader.page.route('**/games/import*', (route) =>
    statuses.length > 0
      ? route.fulfill({ status: statuses.shift(), headers: { 'Retry-After': '1' } })
      : route.fallback(),
  );
  await pick(reader, { 'a.sgf': sgf('Dee', 'Eve'), 'b.sgf': sgf('Eve', 'Dee') });
  await reader.sees('Importing file 1 of 2. The server is busy');
  await reader.page.getByRole('link', { name: 'Play', exact: true }).click();
  await reader.sees('Start game');
  release();
  await reader.sees('The import has ended.');
  await reader.page.getByRole('link', { name: 'See the report' }).click();
  await reader.sees('2 files: 2 new, 0 already there, 0 failed');
});

test('a stopped import says how many files are left', async () => {
  const reader = await visitArchive();
  await holdUploads(reader);
  await pick(reader, { 'a.sgf': sgf('Stop', 1), 'b.sgf': sgf('Stop', 2) });
  await reader.press('Stop');
  await reader.sees('stopped with 2 files to go');
});

test('an import outlasts a lost request, and stops with the cause if the network stays away', async () => {
  const reader = await visitArchive();
  let uploads = 0;
  await reader.page.route('**/games/import*', (route) =>
    ++uploads === 2 ? route.continue() : route.abort(),
  );
  await pick(reader, Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.sgf`, sgf('Blip', n)])));
  await reader.sees('stopped with 2 files to go');
  await reader.sees('2 files: 1 new, 0 already there, 1 failed');
  await reader.sees('The server could not be reached.');
});

test('a file over the limit is refused before it is sent', async () => {
  const paths = writeFiles({ 'huge.sgf': '', 'small.sgf': sgf('Fay', 'Gus') });
  truncateSync(paths[0], (await client.read('/rules')).limits.importBytes + 1);
  const reader = await visitArchive();
  await drop(reader, paths);
  await reader.sees('2 files: 1 new, 0 already there, 1 failed');
  expect(uploadsOf(reader)).toHaveLength(1);
});

test('the key is asked for once, whether it is given or declined', async () => {
  const reader = await visitArchive((await serve(freshFolder(), { API_KEY: 'sesame' })).client.url);
  const files = { 'a.sgf': sgf('A', 'B'), 'b.sgf': sgf('B', 'C'), 'c.sgf': sgf('C', 'A') };
  await pick(reader, files);
  await reader.press('Cancel');
  await reader.sees('stopped with 2 files to go');
  await pick(reader, files);
  await reader.page.getByRole('textbox', { name: 'API key' }).fill('sesame');
  await reader.type('Enter');
  await reader.sees('3 files: 3 new');
});

test('on a server that faces others, unlisted imports are found again, among thousands', async () => {
  const shared = (await serve(freshFolder(), { TRUST_PROXY: '1' })).client;
  const reader = await visitArchive(shared.url);
  const games = Array.from({ length: 2000 }, (_, n) => sgf(`Pupil ${n}`, 'Teacher'));
  await pick(reader, { 'lessons.sgf': games.join('') });
  await reader.sees('1 file: 2000 new');
  expect((await shared.read('/games')).games).toEqual([]);
  expect(await rowsOf(reader, 'report').count()).toBe(10);

  await reader.choose('Who can find the games', 'Everyone on this server');
  await pick(reader, { 'final.sgf': sgf('Ann', 'Bo'), 'third.sgf': sgf('Cy', 'Dee') });
  await eventually(async () => expect(await rowsOf(reader, 'finished').count()).toBe(2));

  const tab = await reader.page.context().newPage();
  await tab.goto(`${shared.url}/#/archive`);
  await tab.getByLabel('Player or file name').fill('pupil 1234');
  await rowsOf({ page: tab }, 'own-imports').click();
  await tab.locator('.player', { hasText: 'Pupil 1234' }).waitFor();
  await tab.goBack();
  expect(await tab.getByLabel('Player or file name').inputValue()).toBe('pupil 1234');
  await tab.close();

  await reader.press('Forget all');
  await reader.press('Forget all');
  await reader.page.locator('#own-imports').waitFor({ state: 'hidden' });
});

test('a record is imported, stepped through and reviewed', async () => {
  // Black has an open three at move 7, plays elsewhere, and loses to White's.
  const record = 'h8 h10 i8 i10 j8 j10 a1 k10 a3 l10';
  const reader = await visitArchive();
  await pick(reader, { 'game.txt': 'not a record' });
  await reader.sees('1 file: 0 new, 0 already there, 1 failed');
  await pick(reader, { 'game.txt': record });
  await reader.sees('10. White l10');
  await reader.type('ArrowLeft', 'ArrowLeft');
  expect(await reader.stoneCount()).toBe(8);
  await reader.type('Home', 'ArrowRight');
  await reader.sees('1. Black h8');

  await reader.press('Review this game');
  await waitForReview(client, /review\/([\w-]+)/.exec(reader.page.url())[1]);
  await reader.page.getByRole('img', { name: "Black's chance to win" }).waitFor();
  await reader.page.getByRole('button', { name: /7\. a1 Missed a win/ }).click();
  await reader.press('Show missed win');
  await reader.sees('Black wins by force: 3 of 3');
  expect(await reader.stoneCount()).toBe(6 + 3);
  await reader.type('Escape');
  await reader.seesOnBoard('stone', 'a1');
});
