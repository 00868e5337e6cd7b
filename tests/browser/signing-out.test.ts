/** What becomes of an account's games and forms when its session or its network goes away. */
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { challenge, CLOCK, PASSWORD, signedIn, signUp, startGame } from './members';
import { badNetwork } from './proxy';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

const loseAnswer = (route) => route.fetch().then(() => route.abort());

test('signing out warns of running clocks, and calls off what could start unattended', async () => {
  const [ada, bo] = [await signUp(client, 'Ada'), await signUp(client, 'Bo')];
  const games = [
    await startGame(client, ada, bo, { clock: CLOCK }),
    (await client.post('/pairings', {}, ada.auth)).body,
    await challenge(client, ada, bo, { clock: CLOCK }),
    await challenge(client, ada, bo),
    await challenge(client, bo, ada, { clock: CLOCK }),
  ];
  const statuses = () => Promise.all(games.map(async ({ id }) => (await client.game(id)).status));
  const visitor = await visit(`${client.url}/#/player/Ada`, signedIn(client, ada));
  await visitor.sees('against Bo');
  await visitor.press('Sign out');
  await visitor.sees(/The clock keeps running in 1 game.*calls off 2 games/);
  await visitor.press('Cancel');
  expect(await statuses()).toEqual(['playing', 'waiting', 'waiting', 'waiting', 'waiting']);
  await visitor.press('Sign out');
  await visitor.press('Sign out');
  await eventually(async () => expect((await client.get('/account', ada.auth)).status).toBe(401));
  expect(await statuses()).toEqual(['playing', 'finished', 'finished', 'waiting', 'waiting']);
});

test('a player whose token is revoked in a game is led back to it', async () => {
  const [cy, di] = [await signUp(client, 'Cy'), await signUp(client, 'Di')];
  const { id } = await startGame(client, cy, di, { clock: CLOCK });
  const visitor = await visit(`${client.url}/#/game/${id}`, signedIn(client, cy));
  const otherTab = await visitor.openTab(`${client.url}/#/archive`);
  await otherTab.sees('against Di');
  await client.delete('/account/tokens/current', cy.auth);
  await otherTab.page.locator('.alerts').getByRole('link', { name: 'Signed out' }).waitFor();
  await visitor.page.reload();
  await visitor.sees('Sign in again as Cy');
  expect(await visitor.page.title()).toBe('You are signed out · Gomoku');
  await visitor.page.locator('main').getByRole('link', { name: 'Sign in' }).click();
  await visitor.enter('Password', PASSWORD);
  await visitor.type('Enter');
  await visitor.play('h8');
  await otherTab.page.getByText('Signed out').waitFor({ state: 'detached' });
});

test("every screen tells that the account's connection is lost, until it is back", async () => {
  const [eve, fay] = [await signUp(client, 'Eve'), await signUp(client, 'Fay')];
  await challenge(client, fay, eve);
  const network = await badNetwork(client.url);
  const visitor = await visit(`${network.url}/#/leaderboard`, signedIn(network, eve));
  await visitor.sees('from Fay');
  network.drop();
  await visitor.sees('Reconnecting');
  await startGame(client, eve, fay, { clock: CLOCK });
  network.mend();
  await visitor.sees('against Fay');
  expect(await visitor.page.getByText('Reconnecting').count()).toBe(0);
});

test('a sign-up whose answer never comes gives up, and the next try signs in', async () => {
  const visitor = await visit(`${client.url}/#/sign-up`);
  const { page } = visitor;
  await page.clock.install();
  await page.route('**/accounts', (route) => route.fetch(), { times: 1 });
  await visitor.enter('Username', 'Gus');
  await visitor.enter('Password', PASSWORD);
  await visitor.press('Sign up');
  await eventually(async () => expect((await client.get('/accounts/Gus')).status).toBe(200));
  await page.clock.fastForward(60_000);
  await visitor.sees('Check your connection');
  await visitor.press('Sign up');
  await visitor.follow('Gus');
});

test('a change of password whose answer was lost can be repeated', async () => {
  const hal = await signUp(client, 'Hal');
  const visitor = await visit(`${client.url}/#/settings`, signedIn(client, hal));
  await visitor.page.route('**/account/password', loseAnswer, { times: 1 });
  await visitor.enter('Current password', PASSWORD);
  await visitor.enter('New password', 'an open four wins');
  await visitor.press('Change password');
  await visitor.sees('Check your connection');
  await visitor.press('Change password');
  await visitor.sees('Your password is changed');
});
