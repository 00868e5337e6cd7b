/** Pasted records, and files whose encoding the server has to guess. */
import { encode } from 'iconv-lite';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { pick, rowsOf, sgf, uploadsOf } from './records';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const visitArchive = (options = {}) => visit(`${client.url}/#/archive`, options);
const storedCount = async () => (await client.read('/games?limit=100')).games.length;
const queriesOf = (reader) => uploadsOf(reader).map((request) => new URL(request.url()).search);
const questionOf = ({ page }) => page.locator('#encoding-question');

const seesNames = ({ page }, names) =>
  eventually(async () =>
    expect(await page.locator('.names-as-read bdi').allTextContents()).toEqual(names),
  );

async function paste(reader, text) {
  await reader.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await reader.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  await reader.type('ControlOrMeta+V');
}

test('text that is refused stays in the box, and opens once it is corrected', async () => {
  const reader = await visitArchive();
  const box = reader.page.getByLabel('Or paste moves');
  await box.fill('h8 i9 h8');
  await reader.press('Import the text');
  await reader.sees('1 file: 0 new, 0 already there, 1 failed');
  expect(await reader.page.locator('#report h3').textContent()).toBe('Pasted text');
  expect(await box.inputValue()).toBe('h8 i9 h8');

  await box.fill('h8 i9 j10');
  await reader.press('Import the text');
  await reader.seesOnBoard('stone', 'j10');
  expect(queriesOf(reader)).toEqual(['?encoding=utf-8', '?encoding=utf-8']);
});

test('Ctrl-V imports on the Games screen, but not in a field or on another screen', async () => {
  const reader = await visitArchive();
  const search = reader.page.getByPlaceholder('Player, event or note');
  await search.focus();
  await paste(reader, 'a1 b2');
  expect(await search.inputValue()).toBe('a1 b2');

  await reader.page.getByRole('heading', { name: 'Import records' }).click();
  await paste(reader, sgf('曹冬', 'Zoë'));
  await reader.page.locator('.player', { hasText: '曹冬' }).waitFor();
  await paste(reader, 'c3 d4');
  await reader.page.goBack();
  await reader.sees('1 file: 1 new');
  expect(uploadsOf(reader)).toHaveLength(1);
});

test.each([
  ['en-GB', 'Text encoding', 'Cyrillic (Windows-1251)', 'Western (Windows-1252)', 'Import'],
  ['zh-CN', '文字编码', '西里尔文（Windows-1251）', '西欧文字（Windows-1252）', '导入'],
])(
  'names are shown in each encoding before anything is stored, in %s',
  async (locale, menu, cyrillic, western, accept) => {
    const reader = await visitArchive({ ...PHONE, locale });
    const before = await storedCount();
    await pick(reader, { 'old.sgf': encode(sgf('Иван', `<b>Олег ${locale}`), 'cp1251') });
    await reader.choose(menu, western);
    await seesNames(reader, ['Èâàí', `<b>Îëåã ${locale}`]);
    await reader.choose(menu, cyrillic);
    await seesNames(reader, ['Иван', `<b>Олег ${locale}`]);
    expect(await storedCount()).toBe(before);
    expect(await questionOf(reader).getByRole('checkbox').count()).toBe(0);
    expect(await reader.page.evaluate('document.documentElement.scrollWidth')).toBe(360);

    await reader.press(accept);
    await reader.page.locator('.player', { hasText: 'Иван' }).waitFor();
    expect(await storedCount()).toBe(before + 1);
  },
);

test('a choice for the remaining files leaves alone those whose encoding is known', async () => {
  const reader = await visitArchive();
  await pick(reader, {
    '1.sgf': encode(sgf('陳科翰', '林書玄'), 'big5'),
    '2.sgf': encode(sgf('林皇羽', '楊裕雄'), 'big5'),
    '3.sgf': encode(sgf('中村茂', 'おかべ', 'CA[Shift_JIS]'), 'shift_jis'),
    '4.sgf': sgf('吴镝', '梅凡'),
    '5.sgf': encode(sgf('김규동', '박웅배'), 'utf-16'),
  });
  await reader.choose('Text encoding', 'Traditional Chinese (Big5)');
  await reader.page.getByLabel('Use this for the remaining files').check();
  await reader.press('Import');
  await reader.sees('5 files: 5 new');
  const names = await rowsOf(reader, 'report').locator('bdi').allTextContents();
  expect(names.join(' ')).toBe('陳科翰 林書玄 林皇羽 楊裕雄 中村茂 おかべ 吴镝 梅凡 김규동 박웅배');
  expect(queriesOf(reader).slice(-4)).toEqual(['?dryRun=true', '', '', '']);
});

test('each file is asked about: a guess is kept, a file skipped, and the import stopped', async () => {
  const reader = await visitArchive();
  const before = await storedCount();
  const file = (n) => [
    `${n}.sgf`,
    encode(sgf('Сергей Артемьев', `Владимир Сушков ${n}`), 'cp1251'),
  ];
  await pick(reader, Object.fromEntries([1, 2, 3].map(file)));
  await seesNames(reader, ['Сергей Артемьев', 'Владимир Сушков 1']);
  await reader.press('Import');
  await questionOf(reader).getByText('2.sgf').waitFor();
  await reader.press('Skip this file');
  await questionOf(reader).getByText('3.sgf').waitFor();
  await reader.press('Stop');
  await reader.sees('stopped with 1 file to go');
  await reader.sees('so it was guessed');
  await reader.sees('You skipped this file');
  expect(await questionOf(reader).isHidden()).toBe(true);
  expect(await storedCount()).toBe(before + 1);
});

test('the question waits on the Games screen while the visitor plays', async () => {
  const { id } = (await client.post('/games', {})).body;
  const reader = await visitArchive();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await reader.page.route('**/games/import*', (route) => released.then(() => route.continue()));
  await pick(reader, { 'old.sgf': encode(sgf('Jürgen', 'René'), 'cp1252') });
  await reader.sees('Importing file 1 of 1');
  await reader.page.evaluate(`location.hash = '#/game/${id}'`);
  await reader.play('h8');
  release();
  await reader.sees('The import is waiting for you.');
  await reader.play('i9');

  await reader.page.getByRole('link', { name: 'Check names' }).click();
  await reader.choose('Text encoding', 'Western (Windows-1252)');
  await reader.press('Import');
  await reader.page.locator('.player', { hasText: 'Jürgen' }).waitFor();
});

test.each([
  // The second byte of 功 is a backslash, which escapes the bracket unless the file is read as Big5.
  ['(;B[ca];W[hi]C[功])', 'c15'],
  ['黑 h8 白 i9 黑 j11', 'j11'],
])('a guess that leaves %s unreadable can be corrected', async (text, point) => {
  const reader = await visitArchive();
  await pick(reader, { 'old.txt': encode(text, 'big5') });
  await reader.sees('No game can be read this way');
  await reader.choose('Text encoding', 'Traditional Chinese (Big5)');
  await reader.press('Import');
  await reader.seesOnBoard('stone', point);
});

test('a damaged file is reported with its fault once the guess is kept', async () => {
  const reader = await visitArchive();
  await pick(reader, { 'cut.sgf': encode('(;PB[Сергей Артемьев];B[hh];W[', 'cp1251') });
  await reader.sees('No game can be read this way');
  await reader.press('Import');
  await reader.sees('The record breaks off');
});
