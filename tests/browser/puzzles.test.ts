import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { signedIn, signUp } from './members';
import { waitForReview } from './records';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();

/** Black's f8 is a four, and f9 then an open four. White has an open three, so any other move loses. */
const POSITION = 'c8 b8 d8 m2 e8 m3 f10 a15 f11 m4';
const GAME = `${POSITION} a1`;
let client;
let mei;
let puzzle;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  mei = await signUp(client, 'mei');
  const { body } = await client.post('/games/import?rules=freestyle', GAME, mei.auth);
  const [{ id }] = body.imported;
  await waitForReview(client, id);
  const { puzzles } = await client.read(`/games/${id}/puzzles`);
  puzzle = puzzles.find(({ moves }) => moves.join(' ') === POSITION);
});

const visitPuzzle = (options = {}) => visit(`${client.url}/#/puzzle/${puzzle.id}`, options);

async function solve(solver) {
  await solver.play('f8');
  await solver.seesOnBoard('stone', 'g8');
  await solver.play('f9');
  const isBlocked = await solver.page.locator('.stone[data-point="f7"]').count();
  await solver.play(isBlocked ? 'f12' : 'f7');
  await solver.sees('Solved!');
}

test('a puzzle is played to the end against the replies, and leads to its game', async () => {
  const solver = await visitPuzzle();
  await solver.sees('Black to play and win');
  await solver.sees('in 3 moves, with fours alone');
  await solver.click('c8');
  await solver.sees('That point is taken');
  await solve(solver);
  await solver.page.locator('.board .winning').nth(4).waitFor();
  await solver.sees('the player missed this win');

  await solver.follow('See the game');
  await solver.sees('Accuracy');
  await solver.sees('10. White m4');
});

test('a wrong move can be taken back, or the solution seen from there', async () => {
  const solver = await visitPuzzle();
  await solver.play('f8 a1');
  await solver.sees('After a1, the engine can prove no win.');
  await solver.press('Try again');
  expect(await solver.stoneCount()).toBe(12);

  await solver.play('a2');
  await solver.press('Show solution');
  await solver.sees('Solution: 3 of 3');
  await solver.seesOnBoard('stone.black', 'f9');
  expect(await solver.stoneCount()).toBe(15);
  await solver.press('Start again');
  expect(await solver.stoneCount()).toBe(10);
});

test('by keyboard, one moves, gives up, steps through the solution and starts again', async () => {
  const solver = await visitPuzzle();
  await solver.page.locator('.board.ready > svg').focus();
  await solver.type('ArrowLeft', 'ArrowLeft', 'Enter');
  await solver.sees('The reply is g8.');
  await solver.type('Tab', 'Tab', 'Enter');
  await solver.sees('Solution:');
  await solver.type('End', 'ArrowLeft');
  await solver.sees('Solution: 4 of 5');
  await solver.type('Home');
  expect(await solver.stoneCount()).toBe(10);
  await solver.type('Escape');
  await solver.sees('Black to play and win');
});

test('the choice of rules and kind is kept, and says when nothing matches', async () => {
  const solver = await visit(`${client.url}/#/puzzles?rules=caro`);
  await solver.sees('No puzzle matches these choices');
  await solver.choose('Rules', 'Freestyle');
  await solver.choose('Kind', 'Fours (VCF)');
  await solver.press('Look for a puzzle');
  await solver.sees('to play and win');
  await solver.page.reload();
  expect(await solver.page.getByLabel('Kind').inputValue()).toBe('vcf');
  await solver.choose('Rules', 'Renju');
  await solver.press('Next puzzle');
  await solver.sees('No other puzzle matches these choices.');
});

test('a server with no puzzles says where they come from', async () => {
  const { client: empty } = await serve(freshFolder());
  const guest = await visit(`${empty.url}/#/puzzles`);
  await guest.sees('No puzzles yet');
  await guest.follow('Choose a game to review');
  await guest.sees('Finished games');
});

test('an account gets puzzles from its own games, until it has solved them', async () => {
  const stranger = await visitPuzzle(signedIn(client, await signUp(client, 'stranger')));
  await stranger.page.getByLabel('Only from my games and imports').check();
  await stranger.press('Next puzzle');
  await stranger.sees('your own games and imports');

  const place = `${client.url}/#/puzzles?kind=vcf&mine=true`;
  const solver = await visit(place, signedIn(client, mei));
  await solve(solver);
  await solver.page.goto(place);
  await solver.sees('No puzzle matches these choices');
});

test('on a small phone in Chinese, the board stays put and nothing scrolls sideways', async () => {
  const viewport = { width: 320, height: 568 };
  const solver = await visitPuzzle({ ...PHONE, viewport, locale: 'zh-CN' });
  const { page } = solver;
  await solver.sees('黑方先胜');
  await solver.sees('点一下选位');
  const before = await page.locator('.board').boundingBox();
  await solver.tap('f8');
  await solver.tap('f8');
  await solver.sees('对方应 g8');
  expect(await page.locator('.board').boundingBox()).toEqual(before);
  await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
