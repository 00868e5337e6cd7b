/** An online tournament's games, for its entrants and its spectators. */
import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { arrivesAt, CLIPBOARD, copied, makeTournament, show } from './club';
import { CLOCK, signUp } from './members';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const ADMIN_TOKEN = 'the-admin-token-of-these-tests-alone';
const MATCH = { system: 'round_robin', cycles: 2 };
let client;

beforeAll(async () => {
  ({ client } = await serve(freshFolder(), { ADMIN_TOKEN }));
});

const pairOne = async (event) => (await event.pair()).boards[0].gameId;

test('entrants are taken from round to round, and can look at the tournament in between', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], { ...MATCH, game: { clock: CLOCK } });
  const ada = await visit(event.entrants['Ada'].link);
  const bo = await visit(event.entrants['Bo'].link, PHONE);
  await bo.sees('Keep this page open');
  const first = await pairOne(event);
  await ada.sees('or the first player forfeits');
  await ada.play('h8');
  await bo.seesOnBoard('stone', 'h8');

  await ada.page.goBack();
  await ada.sees('You play first on board 1, against Bo.');
  // Once this news has come, so has any that would have sent her back.
  await client.request('PATCH', event.path, { name: 'Renamed' }, event.auth);
  await ada.sees('Renamed');
  await ada.follow('Go to your game');
  await arrivesAt(ada, first);

  await bo.press('Resign');
  await bo.press('Resign');
  await ada.sees('You win!');
  expect(await ada.page.getByRole('button', { name: 'Rematch' }).count()).toBe(0);
  await bo.follow('Review');
  await bo.sees('Analyse this position');
  const second = await pairOne(event);
  await Promise.all([arrivesAt(ada, second), arrivesAt(bo, second)]);
  await client.play(second, 'g7', event.entrants['Bo'].auth);
  await ada.play('g8');

  await event.score(2, 1, '--');
  await ada.sees('Both forfeit');
  await ada.follow('Back to the tournament');
  await ada.sees('Winner: Ada');
});

test('an entrant on another screen is told of their game, and can leave one that is taken back', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const ada = await visit(event.entrants['Ada'].link);
  await ada.sees('You are Ada.');
  await client.post(`${event.path}/entrants`, { name: 'Cy' }, event.auth);
  await ada.sees('3 entrants so far');
  await ada.follow('Play');
  const gameId = await pairOne(event);
  await ada.follow('Your turn against Bo');
  await arrivesAt(ada, gameId);
  await ada.locate('h8');
  await client.delete(`${event.path}/rounds/1`, event.auth);
  await ada.sees('Back to the tournament');
  await arrivesAt(ada, await pairOne(event));
  await ada.play('h8');
  expect(await ada.stoneCount()).toBe(1);
});

test('an entrant whose game fails to load gets it without a press once the network is back', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const ada = await visit(event.entrants['Ada'].link);
  await ada.sees('You are Ada.');
  const ofGame = /\/games\/[\w-]{16}$/;
  await ada.page.route(ofGame, (route) => route.abort());
  await pairOne(event);
  await ada.sees('The server cannot be reached');
  await ada.page.unroute(ofGame);
  await ada.play('h8');
  expect(await ada.stoneCount()).toBe(1);
});

test('an entrant at the board follows only the pairings, and is still taken to the next game', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], MATCH);
  const first = await pairOne(event);
  const ada = await visit(event.entrants['Ada'].link);
  await arrivesAt(ada, first);
  // Playwright does not see a shared worker's requests.
  await ada.page.addInitScript('delete window.SharedWorker');
  const stream = ada.page.waitForResponse(`**${event.path}/events?*only=pairings`);
  await ada.page.reload();
  await stream;
  await event.score(1, 1, '1-0');
  await arrivesAt(ada, await pairOne(event));
});

test('a new link takes over a running game, and the old one says that it no longer works', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const gameId = await pairOne(event);
  const ada = await visit(event.entrants['Ada'].link);
  await ada.play('h8');
  await client.play(gameId, 'h9', event.entrants['Bo'].auth);

  const arbiter = await visit(event.arbiterLink, CLIPBOARD);
  await show(arbiter, 'Entrants');
  await arbiter.press('New link: Ada');
  await arbiter.press('New link');
  const link = await copied(arbiter, 'Copy link: Ada');
  await (await visit(event.entrants['Ada'].link)).sees('Your personal link does not work.');
  await ada.page.goto(link);
  await arrivesAt(ada, gameId);
  await ada.play('i8');
  expect(await client.game(gameId)).toMatchObject({ moveCount: 3 });
});

test('time that the arbiter adds shows on a clock with a limit for each move', async () => {
  const game = { clock: { perMoveMs: 600_000 } };
  const event = await makeTournament(client, ['Ada', 'Bo'], { game });
  await client.play(await pairOne(event), 'h8', event.entrants['Ada'].auth);
  const [arbiter, bo] = [await visit(event.arbiterLink), await visit(event.entrants['Bo'].link)];
  await bo.locate('h9');
  await arbiter.press('More for board 1');
  await arbiter.choose('More time for', 'Bo');
  await arbiter.enter('Seconds', '3600');
  await arbiter.press('Add the time');
  await bo.sees('The arbiter gave Bo 60 minutes more.');
  const clocks = await bo.page.locator('.clock').allTextContents();
  expect(clocks).toEqual(['10:00', expect.stringMatching(/^1:[01]\d:\d\d$/)]);
});

test('a missed first move in a rated tournament is a forfeit that changes no rating', async () => {
  const admin = bearer(ADMIN_TOKEN);
  const game = { rated: true, clock: { ...CLOCK, firstMoveMs: 1000 } };
  const { id } = (await client.post('/tournaments', { name: 'Rated', game }, admin)).body;
  for (const account of ['mei', 'ren']) {
    await signUp(client, account);
    await client.post(`/tournaments/${id}/entrants`, { account }, admin);
  }
  const [{ gameId }] = (await client.post(`/tournaments/${id}/rounds`, {}, admin)).body.boards;
  const spectator = await visit(`${client.url}/#/game/${gameId}`);
  await spectator.sees('By forfeit: the first move was not played in time');
  await spectator.sees('This result does not change the ratings.');
  expect(await spectator.page.getByRole('heading').textContent()).toBe('White wins');
});

test('a finished game says so if the arbiter has given its board another result', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const gameId = await pairOne(event);
  await event.score(1, 1, '1/2-1/2');
  const spectator = await visit(`${client.url}/#/game/${gameId}`);
  await spectator.sees('Draw');
  await event.score(1, 1, '0-1');
  await spectator.page.reload();
  await spectator.sees('changed the result in the tournament to “Bo wins”');
  await spectator.follow('Back to the tournament');
  await spectator.follow('Game');
  await spectator.sees('Analyse this position');
  await spectator.sees('changed the result in the tournament to “Bo wins”');
});

test('a spectator sees the boards of a large round live, a page at a time', async () => {
  const names = Array.from({ length: 100 }, (_, index) => `P${index + 1}`);
  const event = await makeTournament(client, names);
  const { boards } = await event.pair();
  const open = (board, point) => {
    const { gameId, player1 } = boards[board - 1];
    const { auth } = names.map((name) => event.entrants[name]).find(({ id }) => id === player1);
    return client.play(gameId, point, auth);
  };
  await open(1, 'a1');
  const spectator = await visit(event.url);
  await show(spectator, 'Boards');
  await spectator.seesOnBoard('stone', 'a1');
  await open(48, 'b2');
  await spectator.seesOnBoard('stone', 'b2');
  await event.score(1, 2, '1/2-1/2');
  await spectator.sees('½–½');
  expect(await spectator.page.locator('.board').count()).toBe(48);

  await spectator.choose('Boards shown', 'Boards 49 to 50');
  await open(50, 'c3');
  await spectator.seesOnBoard('stone', 'c3');
  await spectator.page.getByRole('link', { name: /^Board 50/ }).click();
  await arrivesAt(spectator, boards[49].gameId);
});

test('with a tournament open in seven tabs, a move still gets through', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const gameId = await pairOne(event);
  const ada = await visit(event.entrants['Ada'].link);
  await arrivesAt(ada, gameId);
  for (let tabs = 0; tabs < 7; tabs++)
    await (await ada.openTab(`${event.url}?view=boards`)).sees('Board 1');
  await ada.play('h8');
  expect(await client.game(gameId)).toMatchObject({ moveCount: 1 });
});

test('an entrant who waits through a crash is taken to the round that follows it', async () => {
  const folder = freshFolder();
  const server = await serve(folder);
  const event = await makeTournament(server.client, ['Ada', 'Bo']);
  const ada = await visit(event.entrants['Ada'].link);
  await ada.sees('You are Ada.');
  server.child.kill('SIGKILL');
  await server.ended;
  await ada.sees('Reconnecting');
  await serve(folder, { PORT: new URL(event.url).port });
  const gameId = await pairOne(event);
  await eventually(() => expect(ada.gameId).toBe(gameId));
});
