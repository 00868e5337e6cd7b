import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { signedIn, signUp } from './members';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

const coordinates = (point) =>
  point[0] + String.fromCharCode('a'.charCodeAt(0) + 15 - Number(point.slice(1)));

async function importGame(black, white, result, moves, { query = '', auth = {} } = {}) {
  const nodes = moves
    .split(' ')
    .map((point, index) => `;${'BW'[index % 2]}[${coordinates(point)}]`);
  const record = `(;GM[4]SZ[15]RU[Renju]PB[${black}]PW[${white}]RE[${result}]${nodes.join('')})`;
  return (await client.post(`/games/import${query}`, record, auth)).body.imported[0].id;
}

const counted = () =>
  eventually(async () => expect((await client.get('/explorer')).body.pending).toBe(0));
const boardAt = (query) => `${client.url}/#/analysis?rules=renju&size=15${query}`;
const addressOf = ({ page }) => decodeURIComponent(page.url().split('size=15')[1]);
const settled = ({ page }, card) => page.locator(`.${card} .answer:not([inert])`).first();
const rowsOf = (visitor, card) => settled(visitor, card).locator('.suggestions button');

async function expectRows(visitor, card, pattern) {
  await rowsOf(visitor, card).first().waitFor();
  await eventually(async () =>
    expect((await rowsOf(visitor, card).allTextContents()).join('|')).toMatch(pattern),
  );
}

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  await importGame('Ann', 'Bo', 'B+R', 'h8 h9 i9 g7 a1');
  await importGame('Bo', 'Ann', 'W+R', 'h8 h9 i9 g7 a2');
  await importGame('Cy', 'Bo', 'B+R', 'h8 h9 i9 j10 a3');
  await counted();
});

test('a line is kept in the address, and Back returns moves that another replaced', async () => {
  const student = await visit(boardAt(''));
  await student.play('h8 h9 i9');
  await student.type('ArrowLeft', 'ArrowLeft');
  await eventually(() => expect(addressOf(student)).toBe('&moves=h8,h9,i9&shown=1'));
  await student.page.reload();
  await student.sees('White to move');
  expect(await student.stoneCount()).toBe(1);

  await student.play('g7');
  expect(addressOf(student)).toBe('&moves=h8,g7');
  await student.page.goBack();
  await student.press('3. Black i9');
  await student.seesOnBoard('stone', 'i9');

  await student.page.locator('.board > svg').focus();
  await student.type('ArrowDown', 'ArrowDown', 'ArrowLeft', 'Enter');
  await eventually(() => expect(addressOf(student)).toBe('&moves=h8,h9,i9,g7'));
});

test('moves that cannot be played are explained', async () => {
  const student = await visit(boardAt('&moves=f8,a1,g8,a3,h9,a5,h10,a7'));
  await student.seesOnBoard('forbidden', 'h8');
  await student.click('h8');
  await student.sees('h8 is forbidden to Black: it makes two open threes');
  await student.click('f8');
  await student.sees('f8 already holds a stone');
  expect(await student.stoneCount()).toBe(8);

  await student.page.goto(boardAt('&moves=h8,a1,h9,a3,h10,a5,h11,a7,h12'));
  await student.sees('Black wins');
  await student.sees('This position is decided');
  await student.click('c3');
  await student.sees('This line has ended');

  await student.page.goto(boardAt('&moves=H8,h9,h8,i9'));
  await student.sees('The line stops before move 3');
  expect(await student.stoneCount()).toBe(2);
  await student.page.goto(boardAt('&moves=h8,<b>'));
  await student.sees('That link cannot be read');
  await student.sees('Black to move');
});

test('the engine finds a win, drops a search that is stale, and stays off', async () => {
  const student = await visit(boardAt('&moves=h8,a1,h9,a3,h10,a5,h11,h7'));
  await student.sees('Black has a forced win');
  await expectRows(student, 'engine', /^h12Black 100%/);

  await student.type('Home');
  const isLong = (request) => request.postData()?.includes('"timeMs":5000');
  const sent = student.page.waitForRequest(isLong);
  await student.press('Think longer');
  await sent;
  const cancelled = student.page.waitForEvent('requestfailed', isLong);
  await student.press('Next move');
  await cancelled;

  await student.page.getByLabel('Engine', { exact: true }).uncheck();
  await student.page.reload();
  student.requests.length = 0;
  await student.play('h9');
  await expectRows(student, 'explorer', /3 games/);
  expect(student.requests.filter((request) => request.url().endsWith('/analysis'))).toEqual([]);
});

test('the explorer counts, names the opening, filters, and leads to the games', async () => {
  const mei = await signUp(client, 'Mei');
  await importGame('Mei', 'Bo', 'W+R', 'h8 h9 i9 k11 a4', {
    query: '?visibility=unlisted',
    auth: mei.auth,
  });
  await counted();
  const student = await visit(boardAt('&moves=h8,h9,i9'), signedIn(client, mei));
  await student.sees('D4 Kagetsu');
  await expectRows(student, 'explorer', /^g72 games50%50%\|j101 game100%$/);

  await student.page.getByText('Games of: everyone').click();
  await student.enter('Exact player name', 'Ann');
  await expectRows(student, 'explorer', /^g72 games50%50%$/);
  await student.choose('Colour', 'As White');
  await expectRows(student, 'explorer', /^g71 game100%$/);
  await student.choose('Colour', 'Either colour');
  await student.enter('Exact player name', '');
  await student.page.getByLabel('My games and imports').check();
  await expectRows(student, 'explorer', /^k111 game100%$/);

  await rowsOf(student, 'explorer').first().focus();
  await student.seesOnBoard('ghost', 'k11');
  await student.type('Enter');
  await student.seesOnBoard('stone', 'k11');
  await expectRows(student, 'explorer', /^a4/);
  await student.page.getByText('Games with this position').click();
  await student.page.locator('.explorer .game-row', { hasText: 'Mei' }).click();
  await student.page.waitForURL(/moves=h8,h9,i9,k11,a4&shown=4&game=/);
  await student.follow('From the game Mei – Bo');
  await student.page.waitForURL(/replay/);
});

test('the explorer says why it has nothing for a position', async () => {
  const far = [...'abcdefghijklmno'].flatMap((file, index) =>
    index % 2 ? [`${file}1`, `${file}15`] : [`${file}15`, `${file}1`],
  );
  const student = await visit(boardAt(`&moves=${far},h8`));
  await student.sees('The explorer covers the first 30 moves');
  await student.press('Previous move');
  await student.sees('No game here has reached this position');
  await student.press('Pass');
  await student.sees('Games are not counted after a pass');
});

test('a try returns to its game, and is saved as a study on a phone in Chinese', async () => {
  const id = await importGame('Di', 'Ed', 'B+R', 'g7 h9 i9');
  const student = await visit(boardAt(`&moves=g7,h9,i9&shown=1&game=${id}`), {
    ...PHONE,
    viewport: { width: 320, height: 640 },
    locale: 'zh-CN',
  });
  await student.tap('c3');
  await student.tap('c3');
  await student.seesOnBoard('stone', 'c3');
  await student.press('回到实战着法');
  await eventually(() => expect(addressOf(student)).toBe(`&moves=g7,h9,i9&shown=1&game=${id}`));
  expect(await student.page.evaluate('document.documentElement.scrollWidth')).toBe(320);

  await student.press('存为研究');
  await student.enter('标题', '试下');
  await student.press('保存');
  await student.page.waitForURL(/#\/study\/.*moves=g7$/);
  const study = /study\/([^?]+)/.exec(student.page.url())[1];
  expect((await client.get(`/studies/${study}`)).body).toMatchObject({
    title: '试下',
    rules: 'renju',
    nodeCount: 3,
  });
});

test('the explorer says how many games are still to be counted, until they are', async () => {
  const student = await visit(`${client.url}/#/more`);
  // The server counts a few games too quickly for a test to catch it at work.
  await student.page.route('**/explorer?*', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, pending: 2 } });
  });
  await student.page.goto(boardAt('&moves=h8,h9,i9'));
  await student.sees('2 games still to be counted');
  await student.page.unroute('**/explorer?*');
  await student.press('Refresh');
  await student.page.getByText('still to be counted').waitFor({ state: 'detached' });
  await expectRows(student, 'explorer', /^g72 games/);
});

test('a move that waits behind a failed one does not take its colour', async () => {
  const student = await visit(boardAt(''));
  await student.play('h8');
  let fail;
  const failing = new Promise((resolve) => (fail = resolve));
  await student.page.route('**/position', async (route) => {
    if (!route.request().postData().includes('h9')) return route.continue();
    await failing;
    await route.abort();
  });
  await student.click('h9');
  await student.click('i9');
  fail();
  await student.sees('The server cannot be reached');
  await student.play('g7');
  expect(addressOf(student)).toBe('&moves=h8,g7');
});

test('a study of an unlisted game stays unlisted, and a long title is explained', async () => {
  const id = await importGame('Fay', 'Gil', 'B+R', 'c3 h9 i9', { query: '?visibility=unlisted' });
  const student = await visit(boardAt(`&game=${id}`));
  await student.press('Save as a study');
  await student.enter('Title', 'x'.repeat(201));
  await student.press('Save');
  await student.sees('That title is too long');
  await student.enter('Title', 'Preparation');
  await student.press('Save');
  await student.page.waitForURL(/#\/study\//);
  const study = /study\/([^?]+)/.exec(student.page.url())[1];
  expect((await client.get(`/studies/${study}`)).body.visibility).toBe('unlisted');
});

test('saving a line is tried again from the keyboard, and makes one study', async () => {
  const student = await visit(boardAt('&moves=h8,h9'));
  await student.page.route('**/node?*', (route) => route.abort());
  await student.press('Save as a study');
  await student.enter('Title', 'Twice');
  await student.type('Enter');
  await student.page.locator('dialog').getByText('The server cannot be reached').waitFor();
  await student.page.unroute('**/node?*');
  await student.type('Enter');
  await student.page.waitForURL(/#\/study\//);
  const { studies } = (await client.get('/studies')).body;
  expect(studies.filter(({ title }) => title === 'Twice')).toMatchObject([{ nodeCount: 2 }]);
});

test('without the server’s key the board works, and the engine asks only once', async () => {
  const { client: guarded } = await serve(freshFolder(), { API_KEY: 'the-api-key' });
  const student = await visit(`${guarded.url}/#/analysis`);
  await student.sees('needs its key');
  await student.press('Cancel');
  await student.play('h8 h9');
  expect(await student.page.getByLabel('Engine', { exact: true }).isChecked()).toBe(false);
});
