import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { challenge, CLOCK, PASSWORD, signedIn, signUp, startGame, winRated } from './members';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => ({ client } = await serve(freshFolder())));

async function member(username, place = '') {
  const account = await signUp(client, username);
  const visitor = await visit(`${client.url}/#/${place}`, signedIn(client, account));
  return Object.assign(visitor, account);
}

/** A game that the guest Bo joined in a browser, and that Ada then resigned through the API. */
async function finishAgainstApi() {
  const { id, tokens } = await client.create({
    player1: { name: 'Ada' },
    player2: { vacant: true },
  });
  const tab = await visit(`${client.url}/#/game/${id}`);
  await tab.press('Join the game');
  await tab.sees('Ada to play');
  const auth = bearer(tokens.player1);
  await client.act(id, { type: 'resign' }, auth);
  await tab.sees('You win!');
  return { tab, id, auth };
}

test('a rated challenge is told on any screen, played, rated and played again', async () => {
  const bo = await member('Bo', 'archive');
  const mei = await member('Mei', 'player/bo');
  await mei.follow('Challenge');
  await mei.page.getByLabel('Rated game').check();
  await mei.press('Send challenge');
  await mei.sees('Waiting for Bo to accept');
  await mei.sees(/Expires in (24:00|23:59):/);

  await bo.follow('Challenge from Mei');
  await bo.sees('Mei challenges you');
  await bo.page.getByRole('button', { name: 'Accept' }).press('Enter');
  await mei.sees(/First move within (10:00|9:)/);
  await mei.play('h8');
  await bo.press('Resign');
  await bo.press('Resign');
  await mei.sees('1500 → 1662');
  await bo.sees('−162');
  const first = bo.gameId;

  await bo.press('Rematch');
  await mei.sees('Bo offers a rematch');
  await mei.press('Accept');
  await bo.sees('Your turn');
  await bo.play('g7');
  await mei.seesOnBoard('stone', 'g7');
  expect(await client.game(mei.gameId)).toMatchObject({ rematchOf: first, rated: true });
});

test('a challenge by name can be declined or withdrawn, and is nobody else’s to take', async () => {
  const [cy, di] = [await member('Cy'), await member('Di')];
  async function send(name) {
    await cy.follow('Play');
    await cy.page.getByLabel('A friend').check();
    await cy.enter('Your friend’s username', name);
    await cy.press('Send challenge');
  }
  await send('Nobody');
  await cy.sees('There is no such player');
  await send('cy');
  await cy.sees('You cannot challenge that name');
  await send('di');
  await cy.sees('Waiting for Di');
  const passerBy = await visit(cy.page.url());
  await passerBy.sees('Only Di can take this seat');
  expect(await passerBy.page.locator('main button').count()).toBe(0);
  await cy.follow('Games');
  await di.page.locator('#your-games').getByText('Challenge').click();
  await di.press('Decline');
  await cy.sees('Your game with Di was called off');
  await passerBy.page.reload();
  await passerBy.sees('Di declined');

  await send('Di');
  await di.follow('Challenge from Cy');
  await cy.press('Withdraw');
  await di.sees('Cy withdrew the offer');
});

test('a game that expires says why', async () => {
  const [eve, fay] = [await member('Eve'), await signUp(client, 'Fay')];
  const clock = { ...CLOCK, firstMoveMs: 500 };
  for (const [{ id }, reason] of [
    [await challenge(client, fay, eve, { expiresInMs: 500 }), 'The offer was not answered in time'],
    [await client.create({ player2: { vacant: true }, expiresInMs: 500 }), 'Nobody joined in time'],
    [await startGame(client, eve, fay, { clock }), 'The first move was not played in time'],
  ]) {
    await eve.page.goto(`${client.url}/#/game/${id}`);
    await eve.sees(reason);
  }
});

test('a pairing can be cancelled, and a lost answer makes no second game', async () => {
  const [gus, hal] = [await member('Gus'), await member('Hal')];
  async function seek(visitor) {
    await visitor.follow('Play');
    await visitor.page.getByLabel('Anyone', { exact: true }).check();
    await visitor.page.getByLabel('Rated game').check();
    await visitor.press('Find an opponent');
  }
  await seek(gus);
  await gus.press('Stop looking');
  await gus.sees('The game was called off');
  await seek(gus);
  await gus.sees('Looking for an opponent');
  const guest = await visit(gus.page.url());
  await guest.sees('Sign in to join');

  const dropAnswer = (route) => route.fetch().then(() => route.abort());
  await hal.page.route('**/pairings', dropAnswer, { times: 1 });
  await seek(hal);
  await Promise.all([gus.sees('First move within'), hal.sees('First move within')]);
  expect(hal.gameId).toBe(gus.gameId);
  expect((await client.read('/account/games', hal.auth)).games).toHaveLength(1);
});

test('guests offer, decline, withdraw and accept a rematch', async () => {
  const ada = await visit(client.url);
  await ada.page.getByLabel('A friend').check();
  await ada.enter('Your name', 'Ada');
  await ada.press('Start game');
  const url = await ada.page.getByLabel('Invitation link').inputValue();
  const bo = await visit(url);
  await bo.enter('Your name', 'Bo');
  await bo.press('Join the game');
  await ada.play('h8');
  await ada.press('Resign');
  await ada.press('Resign');

  await ada.press('Rematch');
  await bo.sees('Ada offers a rematch');
  expect(await bo.page.title()).toBe('Ada offers a rematch · Gomoku');
  await bo.press('Decline');
  await ada.sees('Bo declined');
  await ada.page.goBack();

  await bo.press('Rematch');
  await ada.sees('Bo offers a rematch');
  await bo.press('Withdraw');
  await ada.press('Rematch');
  await bo.page.goBack();
  await bo.press('Accept');
  await bo.sees('Your turn');
  await bo.play('g7');
  await ada.play('g8');
  await bo.seesOnBoard('stone', 'g8');
});

test("a guest's seat in a rematch survives a lost answer and a reload", async () => {
  const { tab: bo, id, auth } = await finishAgainstApi();
  await client.post(`/games/${id}/rematch`, {}, auth);
  await bo.page.route('**/join?*', (route) => route.fetch(), { times: 1 });
  await bo.press('Accept');
  await bo.sees('Go to the rematch');
  await bo.page.reload();
  await bo.press('Go to the rematch');
  await bo.sees('Your turn');
  await bo.play('h8');
});

test('a browser that holds an account’s seat and a guest’s can play both again', async () => {
  const kim = await signUp(client, 'Kim');
  const seats = { player1: { account: 'Kim' }, player2: { vacant: true } };
  const { id } = await client.create(seats, kim.auth);
  const visitor = await visit(`${client.url}/#/game/${id}`);
  await visitor.press('Join the game');
  await visitor.sees('Kim to play');
  await client.act(id, { type: 'resign' }, kim.auth);
  await visitor.follow('Kim');
  await visitor.follow('Challenge');
  await visitor.enter('Username', 'Kim');
  await visitor.enter('Password', PASSWORD);
  await visitor.type('Enter');
  // Nobody can challenge themselves, so that leads to the profile.
  await visitor.sees('Sign out');
  await visitor.page.goto(`${client.url}/#/game/${id}`);
  await visitor.press('Play again');
  await visitor.play('h8 h9');
});

test('with seven finished games open in tabs, a move goes through and an offer is heard', async () => {
  const [ivy, jo] = [await member('Ivy'), await signUp(client, 'Jo')];
  const finished = [];
  for (let tabs = 0; tabs < 7; tabs++) {
    const { id } = await winRated(client, ivy, jo);
    finished.push(await ivy.openTab(`${client.url}/#/game/${id}`));
    await finished.at(-1).sees('Rematch');
  }
  const { id } = await startGame(client, ivy, jo);
  await ivy.follow('Your turn against Jo');
  await ivy.play('h8');
  await client.play(id, 'h9', jo.auth);
  await ivy.seesOnBoard('stone', 'h9');
  await client.post(`/games/${finished[0].gameId}/rematch`, {}, jo.auth);
  await finished[0].sees('Jo offers a rematch');
  await ivy.follow('Rematch from Jo');
  const held = finished.flatMap(({ requests }) => requests.map((request) => request.url()));
  expect(held.filter((url) => /wait=true|events/.test(url))).toEqual([]);
});
