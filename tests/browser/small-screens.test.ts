import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { challenge, CLOCK, signedIn, signUp, winRated } from './members';
import { waitForReview } from './records';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const LONG_NAMED = { name: 'Wolfeschlegelsteinhausenbergerdorff' };
let client;
/** A review takes seconds and is then stored, so the tests share one game. */
let finished;
let member;
let rated;
let offer;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  finished = await client.create({ player1: LONG_NAMED });
  await client.play(finished.id, 'h8 h10 i8 i10 j8 j10 a1 k10 a3 l10');
  await waitForReview(client, finished.id);
  const rival = await signUp(client, 'M'.repeat(30));
  member = await signUp(client, 'W'.repeat(30));
  rated = await winRated(client, member, rival);
  offer = await challenge(client, rival, member, { rated: true, clock: CLOCK });
});

const boxesOf = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test.each([
  [320, 568],
  [360, 640],
  [360, 740],
  [740, 360],
  [1280, 720],
])('at %ix%i a refusal is in view, and covers and shifts no control', async (width, height) => {
  const clock = { initialMs: 600_000 };
  const { id } = await client.create({ moves: ['h8'], takebacks: true, clock });
  const player = await visit(`${client.url}/#/game/${id}`, { viewport: { width, height } });
  const { page } = player;
  await player.locate('h8');
  const before = await boxesOf(page, '.board, main button');
  await player.click('h8');
  await player.sees('That point is taken');

  const [notice] = await boxesOf(page, '.notice');
  expect(await boxesOf(page, '.board, main button')).toEqual(before);
  expect(before.filter((box) => overlap(box, notice))).toEqual([]);
  expect(notice.top).toBeGreaterThanOrEqual(0);
  expect(notice.bottom).toBeLessThanOrEqual(height);
});

test.each([
  ['en-GB', 100],
  ['zh-CN', 100],
  ['en-GB', 200],
  ['zh-CN', 200],
])('no screen scrolls sideways at 320 px, in %s with %i%% text', async (locale, percent) => {
  const player1 = LONG_NAMED;
  const clock = { initialMs: 36_000_000 };
  const waiting = await client.create({ player1, player2: { vacant: true } });
  const playing = await client.create({ player1, clock, moves: ['h8'], takebacks: true });

  const { page } = await visit(client.url, { locale, viewport: { width: 320, height: 568 } });
  await page.evaluate((size) => (document.documentElement.style.fontSize = size), `${percent}%`);
  for (const [place, landmark] of [
    ['', '#lobby .game-row'],
    [`game/${waiting.id}`, '.unstarted'],
    ['archive', '.archive .game-row'],
    [`game/${playing.id}`, '.clock'],
    [`review/${finished.id}`, '.mistakes button'],
    ['sign-up', '#new-password'],
  ]) {
    await page.goto(`${client.url}/#/${place}`);
    await page.locator(landmark).first().waitFor();
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect({ place, width }).toEqual({ place, width: 320 });
  }
  const [header] = await boxesOf(page, 'header');
  for (const box of await boxesOf(page, 'header :is(a, button)'))
    expect(box.bottom).toBeLessThanOrEqual(header.bottom);
});

test.each([
  ['en-GB', 100],
  ['zh-CN', 100],
  ['en-GB', 200],
  ['zh-CN', 200],
])("an account's screens fit 320 px, in %s with %i%% text", async (locale, percent) => {
  const viewport = { width: 320, height: 568 };
  const { page } = await visit(client.url, { locale, viewport, ...signedIn(client, member) });
  await page.evaluate((size) => (document.documentElement.style.fontSize = size), `${percent}%`);
  for (const [place, landmark] of [
    ['', '#your-games .game-row'],
    [`game/${offer.id}`, '.unstarted'],
    [`player/${member.username}`, '.rating-chart'],
    [`game/${rated.id}`, '.rating-changes li'],
    [`challenge/${'M'.repeat(30)}`, '#rated'],
    ['settings', '#new-password'],
    ['leaderboard', '.leaderboard'],
  ]) {
    await page.goto(`${client.url}/#/${place}`);
    await page.locator(landmark).first().waitFor();
    if (place === 'leaderboard') {
      await page.locator('#provisional').check();
      await page.locator('tbody a').first().waitFor();
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect({ place, width }).toEqual({ place, width: 320 });
  }
});

test.each(['en-GB', 'zh-CN'])(
  'in %s, a challenge hides no navigation at any width',
  async (locale) => {
    const { page } = await visit(client.url, { locale, ...signedIn(client, member) });
    await page.locator('.alerts a').waitFor();
    for (const width of [320, 360, 600, 740, 1024, 1200, 1280]) {
      await page.setViewportSize({ width, height: 600 });
      const [[link], [header]] = [await boxesOf(page, '.alerts a'), await boxesOf(page, 'header')];
      const hidden = (await boxesOf(page, 'nav > *')).filter((box) => overlap(box, link));
      expect({ width, hidden, height: header.height }).toEqual({ width, hidden: [], height: 60 });
    }
  },
);

test.each(['en-GB', 'zh-CN'])(
  'at 320 px in %s, the link to a waiting turn is legible and hides no navigation',
  async (locale) => {
    const { id } = await client.create({
      player1: { vacant: true },
      player2: LONG_NAMED,
      visibility: 'unlisted',
    });
    const viewport = { width: 320, height: 568 };
    const { page } = await visit(`${client.url}/#/game/${id}`, { locale, viewport });
    await page.locator('.unstarted form button').click();
    await page.locator('.board.ready').waitFor();
    await page.locator('nav a').first().click();
    const headline = page.locator('.alerts strong');
    expect(await headline.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
    const [link] = await boxesOf(page, '.alerts a');
    expect((await boxesOf(page, 'nav > *')).filter((box) => overlap(box, link))).toEqual([]);
  },
);

test.each([15, 19, 26])('the coordinates of size %i are legible on a phone', async (size) => {
  const { id } = await client.create({ size });
  const { page } = await visit(`${client.url}/#/game/${id}`, PHONE);
  const pixels = await page
    .locator('.grid text')
    .first()
    .evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
  expect(pixels).toBeGreaterThanOrEqual(9);
  const [board] = await boxesOf(page, '.board');
  for (const { left } of await boxesOf(page, '.grid text'))
    expect(left).toBeGreaterThanOrEqual(board.left);
});

test('a right-to-left name keeps its start, its order and its stone', async () => {
  const host = await signUp(client, `7${'ש'.repeat(29)}`);
  const guest = await signUp(client, 'Guest');
  await challenge(client, host, guest);
  const { page } = await visit(client.url, { ...PHONE, ...signedIn(client, guest) });
  /** Where the name's first two characters are drawn. */
  const startIn = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const text = element.firstChild;
        return [0, 1].map((offset) => {
          const range = new Range();
          range.setStart(text, text.data.indexOf('7') + offset);
          range.setEnd(text, range.startOffset + 1);
          return range.getBoundingClientRect().left;
        });
      });
  const row = page.locator('#your-games .game-row');
  await row.waitFor();
  const [withStone, name] = await boxesOf(page, '#your-games :is(.with-stone, bdi)');
  expect(name.left).toBeGreaterThan(withStone.left);

  await row.click();
  const [digit, letter] = await startIn('.status h1');
  expect(digit - letter).toBeGreaterThan(0);
  expect(digit - letter).toBeLessThan(30);
  const [card] = await boxesOf(page, '.who');
  expect((await startIn('.who bdi'))[0]).toBeLessThan(card.right);
});
