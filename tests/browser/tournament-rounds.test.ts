/** The arbiter's work: pairing rounds, entering results and changing settings. */
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { expectRows, makeTournament, show } from './club';
import { PHONE, useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const FOUR = ['Ada', 'Bo', 'Cy', 'Di'];
const BOARD = { venue: 'board' };
let client;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
});

const expectResults = (event, round, results) =>
  eventually(async () =>
    expect((await event.round(round)).boards.map(({ result }) => result)).toEqual(results),
  );

test('over the board, results are entered, cleared and corrected, and a spectator sees each', async () => {
  const event = await makeTournament(client, [...FOUR, 'Ed'], { ...BOARD, rounds: 2 });
  const [arbiter, spectator] = [await visit(event.arbiterLink, PHONE), await visit(event.url)];
  await arbiter.press('Pair round 1');
  await spectator.sees('Bye: Ed');
  await arbiter.press('Cy wins');
  await arbiter.press('More for board 2');
  await arbiter.press('Both forfeit');
  await expectRows(spectator, 'Pairings', [
    ['1', 'Ada', '0–1', 'Cy'],
    ['2', 'Di', '− −', 'Bo'],
  ]);
  await arbiter.press('− −, More for board 2');
  await arbiter.press('No result yet');
  await arbiter.press('Change the result');
  await arbiter.press('More for board 2');
  await arbiter.press('Draw');
  await spectator.sees('Round 1 has all its results.');

  await arbiter.press('Pair round 2');
  await arbiter.choose('Round', 'Round 1');
  await spectator.choose('Round', 'Round 1');
  await arbiter.page.getByRole('button', { name: '0–1, More for board 1' }).waitFor();
  await arbiter.press('Ada wins');
  await arbiter.sees('The result is 0–1. Change it to “Ada wins”?');
  await arbiter.press('Change the result');
  await expectRows(spectator, 'Pairings', [
    ['1', 'Ada', '1–0', 'Cy'],
    ['2', 'Di', '½–½', 'Bo'],
  ]);

  await show(spectator, 'Standings');
  for (const board of [1, 2]) await event.score(2, board, '1-0');
  await spectator.sees('Final standings');
  const { standings } = await client.read(`${event.path}/standings`);
  const halves = (points) => `${points}`.replace(/0?\.5/, '½');
  const rows = standings.map(({ rank, name, points }) => [`${rank}`, name, halves(points)]);
  await expectRows(spectator, 'Standings', rows);
  const download = spectator.page.waitForEvent('download');
  await spectator.follow('Table as CSV');
  expect((await download).suggestedFilename()).toMatch(/\.csv$/);
});

test('a round is taken back, and paired again with an absentee and a fixed board', async () => {
  const event = await makeTournament(client, [...FOUR, 'Ed'], BOARD);
  await event.pair();
  const arbiter = await visit(event.arbiterLink);
  await arbiter.press('Take back round 1');
  await arbiter.sees('Its pairings and its games are deleted.');
  await arbiter.press('Take back round 1');
  await arbiter.press('Absentees and fixed boards…');
  await arbiter.page.getByRole('checkbox', { name: 'Bo' }).check();
  await arbiter.press('Fix a board by hand');
  await arbiter.choose('First player', 'Ed');
  await arbiter.choose('Second player', 'Bo');
  await arbiter.press('Pair round 1');
  await arbiter.sees('Each entrant can have one seat');
  await arbiter.choose('Second player', 'Ada');
  await arbiter.press('Pair round 1');
  await arbiter.sees('Waiting for 2 results.');
  const { boards, bye } = await event.round(1);
  const { Ada, Ed } = event.entrants as Record<string, { id: string }>;
  expect(boards).toContainEqual(expect.objectContaining({ player1: Ed.id, player2: Ada.id }));
  expect(bye).toBeNull();
});

test('when no pairing is left, the arbiter is shown the way out', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], BOARD);
  await event.pair();
  await event.score(1, 1, '1-0');
  const arbiter = await visit(event.arbiterLink);
  await arbiter.press('Pair round 2');
  await arbiter.sees('has a rematch or a second bye');
  await arbiter.press('Fix a board by hand');
  await arbiter.choose('First player', 'Bo');
  await arbiter.choose('Second player', 'Ada');
  await arbiter.press('Pair round 2');
  await expectRows(arbiter, 'Pairings', [['1', 'Bo (0)', '···', 'Ada (1)']]);
});

test('with no stream and with answers lost, a round is paired once and its result shown', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], BOARD);
  const arbiter = await visit(event.arbiterLink);
  await arbiter.sees('2 entrants so far');
  await arbiter.cutOffStreams();
  await arbiter.page.reload();
  await arbiter.sees('Reconnecting');
  for (const path of ['**/rounds', '**/boards/1'])
    await arbiter.page.route(path, (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
  await arbiter.press('Pair round 1');
  await arbiter.press('Bo wins');
  await expectRows(arbiter, 'Pairings', [['1', 'Ada', '0–1', 'Bo']]);
  expect(await event.read()).toMatchObject({ round: 1 });
});

test('a take-back and a deletion whose answers are lost are not reported as failures', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], BOARD);
  await event.pair();
  const arbiter = await visit(event.arbiterLink);
  await arbiter.cutOffStreams();
  await arbiter.page.reload();
  async function pressAndLoseAnswer(button, question, path) {
    await arbiter.press(button);
    await arbiter.sees(question);
    await arbiter.page.route(`**${path}`, (route) => route.fetch().then(() => route.abort()), {
      times: 1,
    });
    await arbiter.press(button);
  }
  await pressAndLoseAnswer('Take back round 1', 'its games are deleted', '/rounds/1');
  await arbiter.sees('2 entrants so far');
  await pressAndLoseAnswer('Delete the tournament', 'for good', event.path);
  await arbiter.sees('New tournament');
});

test('a result that has not got through says so, and the page warns against leaving', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], BOARD);
  await event.pair();
  const arbiter = await visit(event.arbiterLink);
  const mayLeave = () =>
    arbiter.page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await arbiter.page.route('**/boards/1', (route) => route.abort());
  await arbiter.press('Bo wins');
  await arbiter.sees('“Bo wins” has not reached the server yet');
  expect(await mayLeave()).toBe(false);
  await arbiter.page.unroute('**/boards/1');
  await expectResults(event, 1, ['0-1']);
  await eventually(async () => expect(await mayLeave()).toBe(true));
});

test('a running game is ended only after a question, which is asked again if it has ended', async () => {
  const event = await makeTournament(client, FOUR);
  const [{ gameId }] = (await event.pair()).boards;
  const arbiter = await visit(event.arbiterLink);
  await arbiter.press('Ada wins');
  await client.act(gameId, { type: 'resign' }, event.entrants['Ada'].auth);
  await arbiter.sees('Waiting for 1 result.');
  await arbiter.press('End the game');
  await arbiter.sees('The result is 0–1.');
  await arbiter.press('Cancel');
  await arbiter.press('Bo wins');
  await arbiter.press('Cancel');
  await expectResults(event, 1, ['0-1', null]);
  await arbiter.press('More for board 2');
  await arbiter.press('Di wins by forfeit');
  await arbiter.press('End the game');
  await expectResults(event, 1, ['0-1', '+-']);
});

test('the boards and the keyboard keep their places while results come in', async () => {
  const event = await makeTournament(client, FOUR, BOARD);
  await event.pair();
  const arbiter = await visit(event.arbiterLink);
  const winner = arbiter.page.getByRole('button', { name: 'Ada wins' });
  await winner.focus();
  const place = await winner.boundingBox();
  await event.score(1, 2, '1-0');
  await arbiter.sees('Waiting for 1 result.');
  expect(await winner.boundingBox()).toEqual(place);
  await arbiter.type('Enter');
  await arbiter.sees('Round 1 has all its results.');
  await arbiter.page.locator(':focus[aria-label="Ada wins"][aria-pressed="true"]').waitFor();
  await expectResults(event, 1, ['1-0', '1-0']);
});

test('an imported record is attached to a board by its link', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], BOARD);
  await event.pair();
  const report = await client.post('/games/import', '(;GM[4]SZ[15]RE[B+R];B[hh];W[hi])');
  const [{ id }] = report.body.imported;
  const arbiter = await visit(event.arbiterLink);
  await arbiter.press('More for board 1');
  await arbiter.enter('Record of the game', (await client.create()).id);
  await arbiter.press('Save the record');
  await arbiter.sees('That is not an imported game.');
  await arbiter.enter('Record of the game', `${client.url}/#/review/${id}?move=2`);
  await arbiter.press('Save the record');
  await arbiter.follow('Game');
  await arbiter.seesOnBoard('stone', 'h8');
  expect((await event.round(1)).boards[0].gameId).toBe(id);
});

test('the settings change, and everyone is told when the tournament is deleted', async () => {
  const event = await makeTournament(client, FOUR, BOARD);
  await event.pair();
  for (const board of [1, 2]) await event.score(1, board, '1-0');
  const [arbiter, spectator] = [await visit(event.arbiterLink), await visit(event.url)];
  await arbiter.press('Settings');
  await arbiter.enter('Name of the tournament', 'Winter cup');
  await arbiter.enter('Rounds', '3');
  await arbiter.choose('Next round', 'After 10 minutes');
  await arbiter.page.getByLabel('can enter themselves').check();
  await arbiter.choose('Tie-break 1', 'Games won');
  await arbiter.choose('Tie-break 2', '—');
  await arbiter.press('Save');
  await spectator.sees('The next round is paired in');
  expect(await event.read()).toMatchObject({
    name: 'Winter cup',
    rounds: 3,
    entry: 'open',
    nextRoundAfterMs: 600_000,
    tieBreaks: ['wins', 'direct'],
  });

  await arbiter.press('Delete the tournament');
  await arbiter.sees('Delete “Winter cup” for good');
  await arbiter.press('Delete the tournament');
  await arbiter.sees('New tournament');
  await spectator.sees('This tournament has been deleted');
  await spectator.page.reload();
  await spectator.sees('There is no such tournament');
});
