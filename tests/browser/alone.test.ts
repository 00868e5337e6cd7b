import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const visitGame = async (settings, options) =>
  visit(`${client.url}/#/game/${(await client.create(settings)).id}`, options);

test('a game against the computer, by keyboard and mouse', async () => {
  const player = await visit(client.url);
  const seesStones = (count) =>
    eventually(async () => expect(await player.stoneCount()).toBe(count));
  await player.page.getByRole('slider').fill('2');
  await player.press('Start game');
  await player.sees('Computer, level 2');

  await player.page.getByRole('application').waitFor();
  await player.page.getByRole('button', { name: '中文' }).focus();
  await player.type('Tab', 'ArrowUp', 'ArrowRight', 'Enter');
  await player.seesOnBoard('stone', 'i9');
  await seesStones(2);

  await player.click('i9');
  await player.sees('i9 already holds a stone.');

  await player.press('Hint');
  await player.page.locator('.board .advice').waitFor();
  await player.press('Take back');
  await seesStones(0);
  await player.play('h8');
  await player.page.reload();
  await seesStones(2);

  await player.press('Resign');
  await player.press('Resign');
  await player.sees('White wins');
  await player.press('Play again');
  await player.sees('Your turn');
  await seesStones(0);
});

test('on a phone, in Chinese, the first tap aims and the second plays', async () => {
  const moves = 'h8 a1 i8 a3 j9 a5 j10 a7'.split(' ');
  const player = await visitGame({ rules: 'renju', moves }, { ...PHONE, locale: 'zh-CN' });
  await player.seesOnBoard('forbidden', 'j8');
  await player.tap('c3');
  await player.seesOnBoard('aim', 'c3');
  await player.tap('d4');
  await player.tap('d4');
  await player.seesOnBoard('stone', 'd4');
  expect(await player.stoneCount()).toBe(moves.length + 1);
  await player.sees('请为白方落子');
  expect(await player.page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  await player.press('English');
  await player.sees('Place a white stone.');
});

test('a declaration and a swap at one board', async () => {
  const players = await visitGame({ rules: 'renju', opening: 'yamaguchi' });
  await players.play('h8 h9 i9');
  await players.press('3');
  await players.sees('Declared: 3 fifth moves.');
  await players.press('Take White');
  await players.play('g7');
  await players.sees('Mark 3 fifth moves to offer.');
});

test('a turn with two ways on shows both', async () => {
  const players = await visitGame({ rules: 'renju', opening: 'taraguchi10' });
  for (const point of ['h8', 'h9', 'i9']) {
    await players.play(point);
    await players.press('Take White');
  }
  await players.play('g7');
  await players.sees('Choose a colour, or mark 10 fifth moves to offer.');
  for (const letter of 'abcdefghij') await players.click(`${letter}2`);
  await players.click('h8'); // A stone takes no mark, and pushes none out.
  await players.press('Offer 10 of 10');
  await players.play('c2');
});

test('Swap2 with two stones added, and then two passes', async () => {
  const players = await visitGame({ opening: 'swap2' }, PHONE);
  await players.play('h8 h9 j10');
  await players.press('Add two stones');
  await players.play('g7 k8');
  await players.press('Take White');
  for (const next of ['Place a black stone.', 'Both passed']) {
    await players.press('Pass');
    await players.press('Pass');
    await players.sees(next);
  }
});

test("the clock follows the server's time, and not the device's", async () => {
  const players = await visitGame({ clock: { initialMs: 600_000 } });
  await players.page.clock.setSystemTime(Date.now() + 3_600_000);
  await players.play('h8');
  await players.sees(/^9:[345]\d$/);
});
