/** A player on a bad network, and a server that loses what it had. */
import { setTimeout as sleep } from 'node:timers/promises';
import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { runGomoku, serve } from '../support/process';
import { badNetwork } from './proxy';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();

/** A guest in a browser has Black, and `reply` moves for the host over the API. */
async function joinedGame({ env = {}, options = {} } = {}) {
  const folder = freshFolder();
  const server = await serve(folder, env);
  const { client } = server;
  const network = await badNetwork(client.url);
  const { id, tokens } = await client.create({
    player1: { vacant: true },
    clock: { initialMs: 300_000 },
  });
  const player = await visit(`${network.url}/#/game/${id}`, options);
  await player.press('Join the game');
  await player.play('h8');
  await eventually(async () => expect((await client.game(id)).moveCount).toBe(1));
  const reply = (move) => client.play(id, move, bearer(tokens.player2));
  const offerDraw = () => client.act(id, { type: 'offer_draw' }, bearer(tokens.player2));
  return { folder, server, client, network, id, player, reply, offerDraw };
}

/** Black's clock must show a time that was true at some moment while it was being read. */
function expectTrueClock(player, { deadline }) {
  const secondsLeft = () => (Date.parse(deadline) - Date.now()) / 1000;
  return player.page.waitForTimeout(300).then(async () => {
    const most = secondsLeft();
    const [minutes, seconds] = (await player.page.locator('.clock').first().innerText()).split(':');
    expect(60 * minutes + Number(seconds)).toBeLessThanOrEqual(most + 2.5);
    expect(60 * minutes + Number(seconds)).toBeGreaterThanOrEqual(secondsLeft() - 1);
  });
}

test('a message that was held up does not set the clock back', async () => {
  const { network, player, reply } = await joinedGame();
  network.hold();
  const { clock } = await reply('h9');
  await sleep(4500);
  // The held message arrives, and nothing after it that could correct the time.
  // On a slow machine the page may have given up on the stream, and then needs several such openings.
  await eventually(() => {
    network.mend();
    network.hold();
    return player.page.locator('.stone[data-point="h9"]').waitFor({ timeout: 2000 });
  });
  await expectTrueClock(player, clock);
});

test("setting the device's clock back does not stop the game's", async () => {
  const { network, player, reply } = await joinedGame();
  const { clock } = await reply('h9');
  await player.seesOnBoard('stone', 'h9');
  network.hold();
  await player.page.evaluate('{ const { now } = Date; Date.now = () => now() - 3_600_000; }');
  await sleep(3000);
  await expectTrueClock(player, clock);
});

test('a stream that dies in silence is noticed, and the page catches up', async () => {
  const { network, player, reply } = await joinedGame();
  network.drop();
  await reply('h9');
  await player.sees('Reconnecting');
  network.mend();
  await eventually(() => player.seesOnBoard('stone', 'h9'));
  await player.page.getByText('Reconnecting').waitFor({ state: 'detached' });
});

test('a resignation gets through while a move is still being retried', async () => {
  const { client, id, player, reply } = await joinedGame();
  await reply('h9');
  await player.page.route('**/moves?*', (route) => route.abort());
  await player.click('a1');
  await player.sees('has not been confirmed yet');
  await player.press('Resign');
  await player.page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await player.sees('By resignation');
  expect(await client.game(id)).toMatchObject({ moveCount: 2, result: { winner: 'white' } });
});

test('the next move does not wait for the lost answer to the last', async () => {
  const { player, reply } = await joinedGame();
  await reply('h9');
  await player.page.route('**/moves?*', (route) =>
    route.request().postData().includes('a1')
      ? route
          .fetch()
          .then(() => route.abort())
          .catch(() => {})
      : route.continue(),
  );
  await player.play('a1');
  await reply('h10');
  await player.play('a2');
});

test("a move that crossed the opponent's draw offer is played", async () => {
  const { client, id, player, reply, offerDraw } = await joinedGame();
  await reply('h9');
  await player.seesOnBoard('stone', 'h9');
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await player.page.route('**/moves?*', (route) => held.then(() => route.continue()));
  await player.click('a1');
  await offerDraw();
  letThrough();
  await player.seesOnBoard('stone', 'a1');
  expect((await client.game(id)).moveCount).toBe(3);
});

test("a move that waited behind the player's own draw offer is played", async () => {
  const { player, reply } = await joinedGame();
  await reply('h9');
  await player.seesOnBoard('stone', 'h9');
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await player.page.route('**/actions?*', (route) => held.then(() => route.continue()));
  await player.press('Offer draw');
  await player.click('a1');
  letThrough();
  await player.seesOnBoard('stone', 'a1');
});

test('a seat whose answer was lost is recovered after a busy server and a change of name', async () => {
  const { client } = await serve(freshFolder());
  const { id } = await client.create({ player1: { vacant: true } });
  const guest = await visit('about:blank');
  await guest.cutOffStreams();
  await guest.page.goto(`${client.url}/#/game/${id}`);
  const busy = { status: 429, json: { code: 'rate_limited', detail: '' } };
  const loseAnswer = (route) => route.fetch().then(() => route.fulfill(busy));
  await guest.page.route('**/join?*', loseAnswer, { times: 1 });
  await guest.press('Join the game');
  await guest.page.locator('.refusal').waitFor();
  await guest.page.getByLabel('Your name').fill('Ada');
  await guest.press('Join the game');
  await guest.play('h8');
});

test('a join that was pressed offline and abandoned takes no seat later', async () => {
  const { client } = await serve(freshFolder());
  const { id } = await client.create({ player1: { vacant: true } });
  const guest = await visit(`${client.url}/#/game/${id}`);
  await guest.page.route('**/join?*', (route) => route.abort());
  await guest.press('Join the game');
  await guest.sees('Joining');
  await guest.page.getByRole('link', { name: 'Play', exact: true }).click();
  await guest.sees('New game');
  await guest.page.unroute('**/join?*');

  await guest.page.goBack();
  await guest.page.reload();
  await guest.sees('Join the game');
  expect((await client.post(`/games/${id}/join`)).status).toBe(201);
  await guest.sees('you are watching');
});

test('after a restored backup the page shows what the server has, and play goes on', async () => {
  const { folder, server, network, player, reply } = await joinedGame();
  await runGomoku(['backup', 'early.db'], { cwd: folder }).ended;
  await reply('h9');
  await player.play('a1');
  const restored = await serve(freshFolder(), { DATABASE_URL: `file:${folder}/early.db` });
  network.leadTo(restored.client.url);
  server.child.kill('SIGKILL');
  await eventually(async () => expect(await player.stoneCount()).toBe(1));

  server.client.url = restored.client.url;
  await reply('b2');
  await player.play('c3');
});

test.each(['while it watches', 'while it is cut off'])(
  'a game that is deleted %s is said to be',
  async (when) => {
    const ADMIN_TOKEN = 'the-admin-token';
    const { client, id, player, network, reply } = await joinedGame({ env: { ADMIN_TOKEN } });
    await reply('h9');
    await player.sees('Your turn');
    if (when.includes('cut off')) network.drop();
    await client.delete(`/games/${id}`, bearer(ADMIN_TOKEN));
    network.mend();
    await eventually(() => player.sees('This game has been deleted'));
    expect(await player.page.getByText(/Reconnecting|Your turn|Resign/).count()).toBe(0);
    expect(await player.page.getByRole('timer').count()).toBe(0);
  },
);

test('eight live games in eight tabs can all be played', async () => {
  const { client } = await serve(freshFolder());
  const games = await Promise.all(Array.from({ length: 8 }, () => client.create()));
  const first = await visit(`${client.url}/#/game/${games[0].id}`);
  const others = games.slice(1).map(({ id }) => first.openTab(`${client.url}/#/game/${id}`));
  const tabs = [first, ...(await Promise.all(others))];
  await Promise.all(tabs.map((tab) => tab.play('h8')));

  await first.page.close();
  for (const [index, tab] of [...tabs.entries()].slice(1)) {
    await client.play(games[index].id, 'h9');
    await tab.seesOnBoard('stone', 'h9');
  }
});

test.each([
  ['has no', 'delete window.SharedWorker'],
  ['refuses', "window.SharedWorker = function () { throw new DOMException('', 'SecurityError'); }"],
])('a browser that %s shared workers follows its game too', async (_, script) => {
  const { client } = await serve(freshFolder());
  const { id } = await client.create();
  const player = await visit('about:blank');
  await player.page.addInitScript(script);
  await player.page.goto(`${client.url}/#/game/${id}`);
  await player.play('h8');
  await client.play(id, 'h9');
  await player.seesOnBoard('stone', 'h9');
  expect(player.requests.some((each) => each.url().includes('/games/events'))).toBe(true);
});
