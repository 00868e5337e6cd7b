/** A tournament's screens on a small phone and on paper. */
import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { makeTournament, show } from './club';
import { CLOCK, signedIn, signUp } from './members';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const NAMES = ['Wolfeschlegelsteinhausenbergerdorff', '欧阳建国', 'مريم أحمد', '<img src=x>', 'Bo'];
let client;
let event;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  event = await makeTournament(client, NAMES, { name: 'W'.repeat(60), game: { clock: CLOCK } });
  await event.pair();
  await event.score(1, 1, '1-0');
});

test.each([
  ['en-GB', 100],
  ['zh-CN', 100],
  ['en-GB', 200],
  ['zh-CN', 200],
])('nothing scrolls the page sideways at 320 px, in %s with %i%% text', async (locale, percent) => {
  const { page } = await visit(event.arbiterLink, {
    locale,
    viewport: { width: 320, height: 568 },
  });
  await page.locator('.pairings').waitFor();
  await page.evaluate((size) => (document.documentElement.style.fontSize = size), `${percent}%`);
  for (const [url, landmark] of [
    [`${client.url}/#/tournaments`, '#tournament-name'],
    [`${event.url}?view=pairings`, '.pairings button'],
    [`${event.url}?view=standings`, '.standings td'],
    [`${event.url}?view=boards`, '.with-stone.black'],
    [`${event.url}?view=entrants`, '.entrants button'],
  ]) {
    await page.goto(url);
    await page.locator(landmark).first().waitFor();
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect({ landmark, width }).toEqual({ landmark, width: 320 });
  }
});

test('a change of language keeps the view and the names that were typed', async () => {
  const arbiter = await visit(event.arbiterLink);
  await show(arbiter, 'Entrants');
  await arbiter.enter('Names to add', '张三 1800');
  await arbiter.press('中文');
  await arbiter.sees('等级分 1800');
  expect(await arbiter.page.getByLabel('要添加的选手').inputValue()).toBe('张三 1800');
});

test('a printout has the names and results, and no controls or links', async () => {
  const arbiter = await visit(event.arbiterLink);
  const printed = async (view) => {
    await arbiter.page.emulateMedia({ media: 'screen' });
    await show(arbiter, view);
    await arbiter.page.emulateMedia({ media: 'print' });
    return arbiter.page.locator('body').innerText();
  };
  for (const view of ['Pairings', 'Standings', 'Entrants']) {
    const text = await printed(view);
    for (const name of NAMES) expect(text).toContain(name);
    expect(text).not.toMatch(/http|link|Edit|Watch|Print|Arbiter|Take back|Sign in|···/);
  }
  expect(await printed('Pairings')).toContain('1–0');
});

test('a long cross table fits the paper, and keeps its names in sight on a screen', async () => {
  const long = await makeTournament(client, NAMES, { venue: 'board', rounds: 30 });
  const [ada, bo, ...others] = (await long.read()).entrants.map(({ id }) => id);
  for (let round = 1; round <= 30; round++)
    await long.finish(await long.pair({ pairings: [[ada, bo]], absent: others }));
  const { page } = await visit(long.url, { viewport: { width: 700, height: 900 } });
  const boxOf = (name) => page.getByRole('columnheader', { name, exact: true }).boundingBox();
  await page.getByRole('columnheader', { name: 'R30' }).scrollIntoViewIfNeeded();
  expect((await boxOf('Name')).x).toBeGreaterThanOrEqual(0);

  await page.emulateMedia({ media: 'print' });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(700);
  const lastCell = await page.locator('.standings tbody td').last().boundingBox();
  expect(lastCell.x).toBe((await boxOf('R30')).x);
});

test('on the narrowest screen with the long menu, the link at the top hides none of it', async () => {
  const member = await signUp(client, 'W'.repeat(30));
  const own = await makeTournament(client, [NAMES[0]]);
  await client.post(`${own.path}/entrants`, { account: member.username }, own.auth);
  await own.pair();
  const viewport = { width: 1200, height: 700 };
  const { page } = await visit(client.url, { ...signedIn(client, member), viewport });
  const alert = await page.locator('.alerts a').boundingBox();
  const menu = await page.getByRole('navigation').boundingBox();
  expect(alert.x + alert.width).toBeLessThanOrEqual(menu.x);
});
