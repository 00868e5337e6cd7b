import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { PASSWORD, signedIn, signUp, startGame, winRated } from './members';
import { badNetwork } from './proxy';
import { hostPage, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const ADMIN_TOKEN = 'the secret of whoever runs this server';
let client;

beforeAll(async () => ({ client } = await serve(freshFolder(), { ADMIN_TOKEN })));

const autocompletes = ({ page }) =>
  page.locator('input[autocomplete]').evaluateAll((all) => all.map((each) => each.autocomplete));

async function signIn(visitor, username, password = PASSWORD) {
  await visitor.enter('Username', username);
  await visitor.enter('Password', password);
  await visitor.type('Enter');
}

test('signing up, out and in again, on another origin, with every tab following', async () => {
  await signUp(client, 'Taken');
  const site = `${await hostPage()}?api=${client.url}`;
  const mei = await visit(site);
  const otherTab = await mei.openTab(site);
  await mei.follow('Sign in');
  await mei.follow('New here? Sign up');
  await mei.sees('2 to 30 letters');
  expect(await autocompletes(mei)).toEqual(['username', 'new-password']);
  await signIn(mei, 'a b');
  await mei.sees('That cannot be a username');
  await signIn(mei, 'TAKEN');
  await mei.sees('That username is taken');
  await signIn(mei, '小梅');
  await mei.sees('New game');
  await otherTab.follow('小梅');

  await mei.press('Start game');
  await mei.play('h8');
  expect((await client.game(mei.gameId)).players.player1.account).toBe('小梅');
  const gameUrl = mei.page.url();
  const move = mei.requests.find((request) => request.url().includes('/moves'));
  const auth = { Authorization: move.headers().authorization };
  await otherTab.press('Sign out');
  await mei.sees('you are watching');
  await eventually(async () => expect((await client.get('/account', auth)).status).toBe(401));
  expect(await otherTab.page.locator('#your-games').isVisible()).toBe(false);

  await mei.follow('Sign in');
  await mei.sees('If you have forgotten it');
  expect(await autocompletes(mei)).toEqual(['username', 'current-password']);
  await signIn(mei, '小梅', 'not the password');
  await mei.sees('The username or the password is wrong');
  await signIn(mei, '小梅');
  await mei.sees('Your turn');
  expect(mei.page.url()).toBe(gameUrl);
});

test('a new password signs the other device out, with a message in each of its tabs', async () => {
  const bo = await visit(`${client.url}/#/settings`, signedIn(client, await signUp(client, 'Bo')));
  const phone = await visit(`${client.url}/#/sign-in`);
  await signIn(phone, 'bo');
  await phone.follow('Bo');
  const otherTab = await phone.openTab(`${client.url}/#/settings`);
  await otherTab.sees('Current password');

  await bo.enter('Current password', 'a guess');
  await bo.enter('New password', 'an open four wins');
  await bo.press('Change password');
  await bo.sees('The current password is wrong');
  await bo.enter('Current password', PASSWORD);
  await bo.press('Change password');
  await bo.sees('Your password is changed');
  await Promise.all([phone, otherTab].map((tab) => tab.sees('Sign in again')));
  await signIn(otherTab, 'Bo', 'an open four wins');
  await otherTab.sees('Current password');
});

test('a request that finds the token revoked signs the page out, and is not repeated', async () => {
  const cy = await signUp(client, 'Cy');
  const visitor = await visit(client.url, signedIn(client, cy));
  await visitor.cutOffStreams();
  const listed = visitor.page.waitForResponse('**/account/games?*');
  await visitor.page.reload();
  await listed;
  await client.delete('/account/tokens/current', cy.auth);
  await visitor.press('Start game');
  await visitor.sees('You are signed out');
  expect(visitor.requests.filter((request) => request.method() === 'POST')).toHaveLength(1);
  await visitor.enter('Your name', 'A guest');
  await visitor.press('Start game');
  await visitor.sees('Your turn');
});

test('the keyboard alone signs up and sends a challenge', async () => {
  await signUp(client, 'Rival');
  const visitor = await visit(`${client.url}/#/player/Rival`);
  const { page } = visitor;
  async function tabTo(control) {
    await control.waitFor();
    for (let presses = 0; presses < 20; presses++) {
      await visitor.type('Tab');
      if (await control.evaluate((each) => each === document.activeElement)) return;
    }
    throw new Error('Tab does not reach the control.');
  }
  for (const name of ['Challenge', 'New here? Sign up']) {
    await tabTo(page.getByRole('link', { name }));
    await visitor.type('Enter');
  }
  await visitor.sees('2 to 30 letters');
  await tabTo(page.getByLabel('Username'));
  await page.keyboard.type('Kim');
  await visitor.type('Tab');
  await page.keyboard.type(`${PASSWORD}\n`);
  await tabTo(page.getByLabel('Rated game'));
  await visitor.type('Space', 'Tab', 'Enter');
  await visitor.sees('Waiting for Rival to accept');
  expect((await client.game(visitor.gameId)).rated).toBe(true);
});

test('deleting the account asks first', async () => {
  const di = await visit(client.url, signedIn(client, await signUp(client, 'Di')));
  await di.follow('Di');
  await di.follow('Settings');
  await di.press('Delete account');
  await di.press('Cancel');
  await di.press('Delete account');
  expect((await client.get('/accounts/Di')).status).toBe(200);
  await di.press('Delete for good');
  await di.sees('Your account is deleted');
  for (const name of ['Di', '..', '%E0']) {
    await di.page.goto('about:blank');
    await di.page.goto(`${client.url}/#/player/${name}`);
    await di.sees('There is no such player');
  }
});

test('with sign-up closed, the page offers only signing in', async () => {
  const { url } = (await serve(freshFolder(), { SIGN_UP: 'false' })).client;
  const visitor = await visit(`${url}/#/sign-up`);
  await visitor.sees('If you have forgotten it');
  expect(await visitor.page.getByText('Sign up').count()).toBe(0);
});

test('the API key is needed to sign up, and the account then stands in for it', async () => {
  const { url } = (await serve(freshFolder(), { API_KEY: 'open sesame' })).client;
  const visitor = await visit(`${url}/#/sign-up`);
  await signIn(visitor, 'Eve');
  await visitor.page.getByRole('textbox', { name: 'API key' }).fill('open sesame');
  await visitor.type('Enter');
  await visitor.press('Start game');
  await visitor.press('Hint');
  await visitor.page.locator('.board .advice').waitFor();
  const keyed = visitor.requests.filter((request) => 'x-api-key' in request.headers());
  expect(keyed.map((request) => request.url())).toEqual([`${url}/accounts`]);
});

test("an account's games follow it live, wherever they are played", async () => {
  const [fay, gus] = [await signUp(client, 'Fay'), await signUp(client, 'Gus')];
  await winRated(client, fay, gus);
  const visitor = await visit(client.url, signedIn(client, fay));
  const tags = () => visitor.page.locator('#your-games .tag').allTextContents();
  const shows = (...expected) => eventually(async () => expect(await tags()).toEqual(expected));
  await shows('Black wins');
  const { id } = await startGame(client, gus, fay, { visibility: 'unlisted' });
  await shows('In play', 'Black wins');
  await client.play(id, 'h8', gus.auth);
  await shows('Your turn', 'Black wins');
  expect(await visitor.page.title()).toBe('(1) Your turn · Gomoku');
  await client.act(id, { type: 'resign' }, gus.auth);
  await shows('White wins', 'Black wins');
  const doomed = await startGame(client, fay, gus);
  await shows('Your turn', 'White wins', 'Black wins');
  await client.delete(`/games/${doomed.id}`, bearer(ADMIN_TOKEN));
  await shows('White wins', 'Black wins');
});

test("an account's game that ends while the network is away is shown as ended", async () => {
  const [lee, max] = [await signUp(client, 'Lee'), await signUp(client, 'Max')];
  const { id } = await startGame(client, lee, max);
  await client.play(id, 'h8', lee.auth);
  const network = await badNetwork(client.url);
  const visitor = await visit(network.url, signedIn(network, lee));
  await visitor.sees('In play');
  network.hold();
  await visitor.sees('Reconnecting');
  await client.act(id, { type: 'resign' }, max.auth);
  network.mend();
  await visitor.sees('Black wins');
  expect(await visitor.page.getByText(/Reconnecting|In play/).count()).toBe(0);
});

test('the leaderboard leads to a profile, its chart, its games and a challenge', async () => {
  const { client } = await serve(freshFolder());
  const [hal, ivy] = [await signUp(client, 'Hal'), await signUp(client, 'Ivy')];
  for (let games = 0; games < 21; games++) await winRated(client, hal, ivy);
  const { rating } = (await client.read('/accounts/Hal')).ratings.freestyle;
  const visitor = await visit(client.url);
  const { page } = visitor;
  await visitor.follow('Leaderboard');
  await visitor.sees('Nobody has a settled rating');
  await page.getByLabel('Include provisional').check();
  await page.getByRole('row', { name: `1 Hal ${rating}? 21` }).waitFor();
  await visitor.follow('Hal');
  await page.getByRole('img', { name: `last 21 games, from 1662 to ${rating}` }).waitFor();
  await page.locator('#profile-games button').click();
  await eventually(async () => expect(await page.locator('.game-row').count()).toBe(21));
  await page.locator('.game-row').last().click();
  await visitor.sees('1500 → 1662');
  await visitor.follow('Ivy');
  await visitor.follow('Challenge');
  await signIn(visitor, 'Hal');
  await visitor.sees('Challenge Ivy');
});
