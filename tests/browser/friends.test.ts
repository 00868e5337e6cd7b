import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { hostPage, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();

test('two browsers on another origin finish a RIF game by invitation, across a crash', async () => {
  const folder = freshFolder();
  const server = await serve(folder);
  const api = server.client.url;
  const site = await hostPage();

  const ada = await visit(`${site}?api=${api}`);
  await ada.page.getByLabel('A friend').check();
  await ada.page.getByLabel('Your name').fill('Ada');
  await ada.choose('Rules', 'Renju');
  await ada.choose('Opening', 'RIF');
  await ada.choose('Clock', '10+5');
  await ada.press('Start game');
  const bo = await visit(await ada.page.getByLabel('Invitation link').inputValue());
  await bo.page.getByLabel('Your name').fill('Bo');
  await bo.press('Join the game');

  await ada.sees('in the centre');
  await ada.click('a1');
  await ada.sees('That point is out of the zone');
  await ada.play('h8 h9 i9');
  await bo.press('Take Black');
  await ada.sees('Bo took Black.');
  await ada.play('a1');
  await bo.click('j10');
  await bo.click('c12');
  await bo.press('Offer 2 of 2');
  await ada.seesOnBoard('ghost', 'c12');
  await ada.play('j10 a3');
  await bo.seesOnBoard('stone', 'a3');

  server.child.kill('SIGKILL');
  await server.ended;
  await ada.sees('Reconnecting');
  await bo.click('k11');
  await bo.seesOnBoard('ghost', 'k11');
  const { client } = await serve(folder, { PORT: new URL(api).port });
  await ada.seesOnBoard('stone', 'k11');

  await ada.page.reload();
  await ada.play('a5');
  await bo.play('g7');
  await bo.sees('You win!');
  await ada.sees('Black wins');
  expect(await client.game(ada.gameId)).toMatchObject({
    moveCount: 9,
    result: { player: 'player2', reason: 'five' },
  });
  const origins = [...ada.requests, ...bo.requests].map((each) => new URL(each.url()).origin);
  expect(new Set(origins)).toEqual(new Set([new URL(site).origin, api]));
});

test('a hostile name stays text, from the lobby through a takeback and a draw', async () => {
  const { client } = await serve(freshFolder());
  const name = '<img src=x onerror=alert(1)><b>';
  const host = await visit(client.url);
  await host.page.getByLabel('A friend').check();
  await host.page.getByLabel('Your name').fill(name);
  await host.page.getByLabel('List in the lobby').check();
  await host.press('Start game');

  const guest = await visit(client.url);
  const seesAsText = async (text) => {
    await guest.sees(text);
    expect(await guest.page.locator('main :is(img, b)').count()).toBe(0);
  };
  await seesAsText(name);
  await guest.page.getByRole('link', { name }).click();
  await seesAsText(`${name} is waiting`);
  await guest.press('Join the game');

  await host.play('h8');
  await host.press('Take back');
  await seesAsText(`${name} asks to take a move back.`);
  await guest.press('Accept');
  await eventually(async () => expect(await host.stoneCount()).toBe(0));
  await host.play('g7');
  await host.press('Offer draw');
  await guest.press('Accept');
  await host.sees('By agreement');

  await guest.page.getByRole('link', { name: 'Games' }).click();
  await guest.page.getByRole('link', { name }).click();
  await guest.sees('1. Black g7');
  await seesAsText(name);
});

test('a lost answer neither loses a seat nor plays a move twice', async () => {
  const { client } = await serve(freshFolder());
  const { id } = await client.create({ player1: { vacant: true } });
  const guest = await visit(`${client.url}/#/game/${id}`);

  // The server gets the join, and the page is reloaded before it hears so.
  await guest.page.route('**/join?*', (route) => route.fetch(), { times: 1 });
  await guest.press('Join the game');
  await eventually(async () => expect((await client.game(id)).status).toBe('playing'));
  await guest.cutOffStreams();
  await guest.page.reload();
  await guest.sees('Your turn');

  const dropAnswer = (route) => route.fetch().then(() => route.abort());
  await guest.page.route('**/moves?*', dropAnswer, { times: 1 });
  const repeat = guest.page.waitForResponse('**/moves?*');
  await guest.play('h8');
  expect((await repeat).headers()['idempotent-replayed']).toBe('true');
});

test("one server's token is never sent to another that claims the same game", async () => {
  const [own, other] = await Promise.all([serve(freshFolder()), serve(freshFolder())]);
  const site = await hostPage();
  const player = await visit(`${site}?api=${own.client.url}`);
  await player.press('Start game');
  await player.sees('Your turn');
  const { gameId } = player;

  const lookalike = { ...(await own.client.game(gameId)), access: 'open' };
  const headers = { 'Access-Control-Allow-Origin': '*' };
  await player.page.route(`${other.client.url}/games/${gameId}`, (route) =>
    route.fulfill({ json: lookalike, headers }),
  );
  await player.cutOffStreams();
  await player.page.goto(`${site}?api=${other.client.url}#/game/${gameId}`);
  const move = player.page.waitForRequest('**/moves?*');
  await player.click('h8');
  expect(await (await move).allHeaders()).not.toHaveProperty('authorization');
});
