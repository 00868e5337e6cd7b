/** Pairings and offers that change while the player is busy with something else. */
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { challenge, CLOCK, signedIn, signUp, startGame, winRated } from './members';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;
let ada;
let bo;

beforeEach(async () => {
  ({ client } = await serve(freshFolder()));
  [ada, bo] = [await signUp(client, 'Ada'), await signUp(client, 'Bo')];
});

const adaAt = (place) => visit(`${client.url}/#/${place}`, signedIn(client, ada));
const seek = async ({ auth }) => (await client.post('/pairings', { clock: CLOCK }, auth)).body;
const ends = (id) =>
  eventually(async () => expect((await client.game(id)).status).toBe('finished'));

test('a pairing ends with a search for other settings, or the start of a timed game', async () => {
  await startGame(client, bo, ada, { clock: CLOCK });
  const first = await seek(ada);
  const offer = await challenge(client, ada, bo);
  const visitor = await adaAt('');
  await visitor.press('Start game');
  await visitor.play('h8');
  expect((await client.game(first.id)).status).toBe('waiting');

  await visitor.follow('Play');
  await visitor.page.getByLabel('Anyone', { exact: true }).check();
  await visitor.press('Find an opponent');
  await visitor.sees('Looking for an opponent');
  const second = visitor.gameId;
  await ends(first.id);
  expect((await client.game(second)).status).toBe('waiting');

  await visitor.follow('Play');
  await visitor.page.getByLabel('Computer', { exact: true }).check();
  await visitor.choose('Clock', '3+2');
  await visitor.press('Start game');
  await ends(second);
  expect((await client.game(offer.id)).status).toBe('waiting');
});

test('a challenge accepted while a pairing is retried is not taken for the pairing', async () => {
  const offer = await challenge(client, ada, bo);
  const visitor = await adaAt('');
  const acceptInstead = (route) =>
    client.post(`/games/${offer.id}/join`, {}, bo.auth).then(() => route.abort());
  await visitor.page.route('**/pairings', acceptInstead, { times: 1 });
  await visitor.page.getByLabel('Anyone', { exact: true }).check();
  await visitor.press('Find an opponent');
  await visitor.sees('Looking for an opponent');
});

test('without shared workers, the tab that was last in front goes on listening', async () => {
  const { id } = await seek(ada);
  const visitor = await adaAt(`game/${id}`);
  const { page } = visitor;
  await page.context().addInitScript('delete window.SharedWorker');
  await page.reload();
  await visitor.sees('Looking for an opponent');
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await seek(bo);
  await visitor.sees(/to play|Your turn/);

  const letGo = ['account', 'games'].map((stream) =>
    page.waitForEvent('requestfailed', (request) => request.url().includes(`${stream}/events`)),
  );
  await visitor.openTab(client.url);
  await Promise.all(letGo);
});

test('the link at the top leads to a game that has begun, and to the nearest deadline', async () => {
  const visitor = await adaAt('archive');
  const leadsTo = ({ id }, words) =>
    visitor.page.locator(`.alerts a[href$="${id}"]`, { hasText: words }).waitFor();
  const short = await startGame(client, bo, ada, { clock: CLOCK });
  await leadsTo(short, 'Game on against Bo');
  await client.play(short.id, 'h8', bo.auth);
  const long = await startGame(client, bo, ada, { clock: { initialMs: 10 * CLOCK.initialMs } });
  await client.play(long.id, 'h8', bo.auth);
  await leadsTo(short, 'Your turn against Bo, and in 1 more game');
});

test('a rematch against a deleted account says so', async () => {
  const { id } = await winRated(client, ada, bo);
  await client.delete('/account', bo.auth);
  const visitor = await adaAt(`game/${id}`);
  await visitor.press('Rematch');
  await visitor.sees('Your opponent’s account has been deleted');
});

test('accepting a rematch that was just withdrawn makes no new offer', async () => {
  const { id } = await winRated(client, ada, bo);
  const offer = (await client.post(`/games/${id}/rematch`, {}, bo.auth)).body;
  const visitor = await adaAt(`game/${id}`);
  await visitor.cutOffStreams();
  await visitor.page.reload();
  await visitor.sees('Bo offers a rematch');
  await client.act(offer.id, { type: 'abort' }, bo.auth);
  await visitor.press('Accept');
  await visitor.sees('That offer is no longer open');
  await visitor.page.getByRole('button', { name: 'Rematch' }).waitFor();
  expect((await client.get(`/games/${id}/rematch`)).status).toBe(404);
});
