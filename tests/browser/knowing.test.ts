/** Whether a player is told what has happened. */
import { bearer } from '../support/client';
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();

let client;
beforeEach(async () => ({ client } = await serve(freshFolder())));

const buttonOf = (visitor, name) => visitor.page.getByRole('button', { name, exact: true });

test('a host who went back to the home screen is told that the game has begun', async () => {
  const host = await visit(client.url);
  await host.page.getByLabel('A friend').check();
  await host.press('Start game');
  await host.sees('Waiting for an opponent');
  const { gameId } = host;
  await host.page.getByRole('link', { name: 'Play', exact: true }).click();
  const list = host.page.locator('#your-games');
  await list.getByText('Waiting').waitFor();

  await client.post(`/games/${gameId}/join`, { name: 'Bo' });
  await host.sees('Bo has joined your game.');
  await list.getByText('Your turn').waitFor();
  expect(await host.page.title()).toBe('(1) Your turn · Gomoku');

  await host.page.getByRole('link', { name: 'Games' }).click();
  await host.page.getByRole('link', { name: 'Your turn against Bo' }).click();
  await host.play('h8');
  await eventually(async () => expect(await host.page.title()).toBe('Bo to play · Gomoku'));
});

test('a guest who joins and goes straight home finds the game there', async () => {
  const { id } = await client.create({ player1: { vacant: true } });
  const guest = await visit(`${client.url}/#/game/${id}`);
  // The stream tells of the join before its answer does.
  await guest.page.route('**/join?*', async (route) => {
    const response = await route.fetch();
    await guest.sees('Player 1 to play');
    await route.fulfill({ response });
  });
  await guest.press('Join the game');
  await guest.sees('Your turn');
  await guest.page.getByRole('link', { name: 'Play', exact: true }).click();
  await guest.page.locator('#your-games').getByText('Your turn').waitFor();
});

test('an unfinished game stays in the list, however many newer ones there are', async () => {
  const games = [];
  for (let count = 0; count < 12; count++)
    games.push(await client.create({ moves: count < 2 ? ['h8'] : ['pass', 'pass'] }));
  const visitor = await visit(client.url);
  const ids = JSON.stringify(games.map(({ id }) => id).reverse());
  await visitor.page.evaluate(
    ([key, ids]) => localStorage.setItem(key, ids),
    [`gomoku ${client.url} recent`, ids],
  );
  await visitor.page.reload();
  await visitor.page.getByLabel('One board').check();
  await visitor.press('Start game');
  await visitor.play('h8');
  await visitor.page.getByRole('link', { name: 'Play', exact: true }).click();
  await eventually(async () =>
    expect(await visitor.page.locator('#your-games .tag').allInnerTexts()).toEqual([
      ...Array(3).fill('In play'),
      ...Array(8).fill('Draw'),
    ]),
  );
});

test('the lobby goes on past its first page', async () => {
  for (let count = 0; count < 23; count++)
    await client.create({ player1: { name: `Host ${count}` }, player2: { vacant: true } });
  const visitor = await visit(client.url);
  await visitor.press('Show more');
  await visitor.sees('Host 0');
  expect(await visitor.page.locator('#lobby .game-row').count()).toBe(23);
  expect(await buttonOf(visitor, 'Show more').count()).toBe(0);
});

test('whoever is late for a seat, or opens a used invitation, is told that they are watching', async () => {
  const { id } = await client.create({ player1: { vacant: true } });
  const address = `${client.url}/#/game/${id}`;
  const [quick, late, idle] = [await visit(address), await visit(address), await visit(address)];
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await late.page.route('**/join?*', (route) => held.then(() => route.continue()));
  await late.press('Join the game');
  await quick.press('Join the game');
  await quick.sees('Your turn');
  letThrough();
  for (const visitor of [late, idle, await visit(address)])
    await visitor.sees('Both seats are taken, so you are watching.');
  expect(await quick.page.getByText('you are watching').count()).toBe(0);
});

test('a swap is announced, and a hint advises beside the instruction', async () => {
  const { id, tokens } = await client.create({ opening: 'swap', player1: { vacant: true } });
  const player = await visit(`${client.url}/#/game/${id}`);
  await player.press('Join the game');
  await player.play('h8 a1 i9');
  await eventually(() =>
    client.act(id, { type: 'choose_color', color: 'black' }, bearer(tokens.player2)),
  );
  await player.sees('You now play White.');
  await player.page.reload();
  await player.sees('You now play White.');

  const alone = await client.create({ opening: 'swap' });
  await client.play(alone.id, 'h8 a1 i9');
  const chooser = await visit(`${client.url}/#/game/${alone.id}`);
  await chooser.press('Hint');
  await chooser.sees('Choose a colour. Try taking Black.');
});

test('a side that ran out of its time for a move shows none', async () => {
  const { id } = await client.create({ clock: { initialMs: 60_000, perMoveMs: 300 } });
  await client.play(id, 'h8');
  const visitor = await visit(`${client.url}/#/game/${id}`);
  await visitor.sees('On time');
  expect(await visitor.page.locator('.clock').allInnerTexts()).toEqual(['1:00', '0.0']);
});

test('only the buttons that the server would accept are enabled', async () => {
  const { id, tokens } = await client.create({ takebacks: true, player2: { vacant: true } });
  const host = bearer(tokens.player1);
  const white = await visit(`${client.url}/#/game/${id}`);
  await white.press('Join the game');
  await white.sees('Call it off');
  await eventually(() => client.play(id, 'h8', host));
  await white.seesOnBoard('stone', 'h8');
  expect(await buttonOf(white, 'Take back').isDisabled()).toBe(true);

  await white.play('h9');
  await white.press('Offer draw');
  await eventually(async () => expect(await buttonOf(white, 'Offer draw').isDisabled()).toBe(true));
  await client.act(id, { type: 'undo' }, host);
  await white.press('Accept');
  await eventually(async () => expect(await white.stoneCount()).toBe(0));
  expect([
    await buttonOf(white, 'Call it off').count(),
    await buttonOf(white, 'Resign').count(),
  ]).toEqual([0, 1]);
});
