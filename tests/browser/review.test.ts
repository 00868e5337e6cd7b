import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { waitForReview } from './records';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();

/** White strays to the edges, and Black's a1 misses a win by fours. */
const GAME = 'c8 b8 d8 m2 e8 m3 f10 a15 f11 m4 a1';
let client;
let id;
let review;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
  id = (await client.post('/games/import?rules=freestyle', GAME)).body.imported[0].id;
  review = await waitForReview(client, id);
});

async function visitMove(number) {
  const reader = await visit(`${client.url}/#/review/${id}?move=${number}`);
  await reader.sees('Accuracy');
  return reader;
}

const linkOf = ({ page }, name) => page.getByRole('link', { name }).getAttribute('href');

test("an error's better line is stepped through, marked as no proof, and left again", async () => {
  const error = review.moves.find((move) => move.variation.length > 1 && !move.missedWin);
  const { number, variation, color, point } = error;
  const reader = await visitMove(number);
  const { page } = reader;
  await page.getByRole('button', { name: 'Show better line' }).focus();
  await reader.type('Enter', 'Home', 'ArrowRight', 'ArrowRight');
  await reader.sees(`: 2 of ${variation.length}`);
  await reader.sees('It is not a proof.');
  await reader.seesOnBoard(`stone.${color}`, variation[0]);
  expect(await reader.stoneCount()).toBe(number + 1);
  expect(await page.locator('.off-the-game').count()).toBe(1);
  const moves = [...GAME.split(' ').slice(0, number - 1), ...variation];
  expect(await linkOf(reader, 'Analyse this position')).toContain(`moves=${moves.join(',')}&`);

  // The focus has passed to the way back.
  await reader.type('Enter');
  await reader.seesOnBoard('stone', point);
  expect(await reader.stoneCount()).toBe(number);
  expect(await page.locator('.off-the-game').count()).toBe(0);
});

test('a slow click leaves a line that is still playing', async () => {
  const reader = await visitMove(11);
  const { page } = reader;
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole('button', { name: 'Show missed win' }).press('Enter');
  await page.getByRole('button', { name: 'Back to the game' }).hover();
  await page.mouse.down();
  await page.clock.runFor(1000);
  await page.mouse.up();
  await reader.sees('11. Black a1');
});

test('a proof is told from an estimate', async () => {
  const reader = await visitMove(1);
  await reader.sees(/Black's chance is about \d\d?%/);
  await reader.type('End', 'ArrowLeft');
  await reader.sees('Black has a proved win.');
  await reader.type('End');
  await reader.press('Show missed win');
  await reader.sees('A proved win, instead of a1 at move 11.');
});

test('the links lead to the files, the analysis board and the puzzles', async () => {
  const reader = await visitMove(4);
  const fetchFile = async (name) => fetch(await linkOf(reader, name));
  expect(await (await fetchFile('SGF with the review')).text()).toMatch(/\bC\[/);
  expect(await (await fetchFile('Download SGF')).text()).not.toMatch(/\bC\[/);
  expect((await fetchFile('Animated GIF')).headers.get('Content-Type')).toBe('image/gif');
  const picture = await fetchFile('Picture of move 4');
  expect(picture.url).toMatch(/\?move=4$/);
  expect(picture.headers.get('Content-Type')).toBe('image/png');

  await reader.follow('Analyse this position');
  await reader.page.locator('.board.ready').waitFor();
  expect(await reader.stoneCount()).toBe(4);
  await reader.page.goBack();
  await reader.follow('Puzzle: Black to win at move 11');
  await reader.sees('Black to play and win');
});

test('the stones of an opening protocol are neither judged nor listed as mistakes', async () => {
  const game = await client.create({ opening: 'swap' });
  await client.play(game.id, 'a1 h8 o1');
  await client.act(game.id, { type: 'choose_color', color: 'white' });
  await client.play(game.id, 'h9');
  await client.act(game.id, { type: 'resign', player: 'player1' });
  await waitForReview(client, game.id);
  const reader = await visit(`${client.url}/#/review/${game.id}?move=1`);
  await reader.sees('this stone is not judged');
  expect(await reader.page.locator('.verdict .tag').textContent()).toBe('Opening');
  expect(await reader.page.locator('.mistakes').textContent()).not.toMatch(/a1|o1/);
});

test('forbidden points that did not load are asked for again', async () => {
  const moves = 'h8 a1 i8 a3 j9 a5 j10 a7 o1';
  const [game] = (await client.post('/games/import?rules=renju', moves)).body.imported;
  const reader = await visit(`${client.url}/#/replay/${game.id}`);
  await reader.page.route('**/positions/8', (route) => route.abort());
  await reader.press('Previous move');
  await reader.sees('The server cannot be reached');
  await reader.page.unroute('**/positions/8');
  await reader.type('ArrowLeft', 'ArrowRight');
  await reader.seesOnBoard('forbidden', 'j8');
});
