/** Creating a tournament, and who is in it. */
import { freshFolder } from '../support/database';
import { serve } from '../support/process';
import { arrivesAt, CLIPBOARD, copied, expectRows, makeTournament, show } from './club';
import { signedIn, signUp } from './members';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
let client;

beforeAll(async () => {
  ({ client } = await serve(freshFolder()));
});

const boxOf = ({ page }) => page.getByLabel('Names to add');

test('an organiser creates a tournament, pastes an untidy list and hands out links', async () => {
  const arbiter = await visit(client.url, CLIPBOARD);
  await arbiter.follow('Tournaments');
  await arbiter.sees('Links that are made here work on this computer only.');
  await arbiter.enter('Name of the tournament', '<b>Friday</b>');
  await arbiter.page.getByLabel('Round robin').check();
  await arbiter.choose('Everyone meets', 'Twice');
  await arbiter.choose('Next round', 'After 2 minutes');
  await arbiter.choose('Rules', 'Renju');
  await arbiter.choose('Time for the first move', '2 minutes');
  await arbiter.choose('Clock', '3+2');
  await arbiter.page.getByLabel('List it for everyone').uncheck();
  await arbiter.press('Create the tournament');

  const list =
    '\ufeffName\r\n1. Lee, Bo\r\n\r\n2、张三，１９００\r\nAda (1800)\r\nada\r\nCy 1500 1600\r\n';
  await boxOf(arbiter).fill(list);
  for (const note of [
    'not a name, skipped',
    'repeats an earlier line',
    'Which number is the rating?',
  ])
    await arbiter.sees(note);
  await arbiter.press('Add 3 entrants');
  await arbiter.sees('still in the box were not added');
  expect(await boxOf(arbiter).inputValue()).toBe('\ufeffName\nada\nCy 1500 1600');
  await expectRows(arbiter, 'Entrants', [
    ['1', '张三', '1900'],
    ['2', 'Ada', '1800'],
    ['3', 'Lee, Bo', ''],
  ]);
  const [, id] = /tournament\/([\w-]+)/.exec(arbiter.page.url());
  expect(await client.read(`/tournaments/${id}`)).toMatchObject({
    system: 'round_robin',
    cycles: 2,
    nextRoundAfterMs: 120_000,
    visibility: 'unlisted',
    game: {
      rules: 'renju',
      clock: { initialMs: 180_000, incrementMs: 2000, firstMoveMs: 120_000 },
    },
  });

  await arbiter.page.reload();
  await arbiter.sees('These links work on this computer only.');
  const link = await copied(arbiter, 'Copy link: Ada');
  expect((await copied(arbiter, 'Copy all links')).split('\n')[1]).toBe(`Ada\t${link}`);
  const ada = await visit(link);
  await ada.sees('You are Ada.');
  expect(ada.page.url()).toBe(`${client.url}/#/tournament/${id}`);
  expect(await ada.page.getByRole('button', { name: /link: |Edit|Pair/ }).count()).toBe(0);

  const deputy = await visit(await copied(arbiter, 'Copy the arbiter’s link'));
  await deputy.page.getByRole('button', { name: 'New link: Ada' }).waitFor();
  await deputy.follow('Tournaments');
  const kept = deputy.page.getByRole('region', { name: 'Tournaments of this browser' });
  await kept.getByText('<b>Friday</b>').waitFor();
  expect(await deputy.page.getByText('<b>Friday</b>').count()).toBe(1);
});

test('an entry whose answer is lost is made once and keeps its link, across a reload', async () => {
  const event = await makeTournament(client, []);
  const arbiter = await visit(event.arbiterLink, CLIPBOARD);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await arbiter.page.route('**/entrants', loseAnswer, { times: 1 });
  await boxOf(arbiter).fill('Ada\nBo\nCy');
  await arbiter.press('Add 3 entrants');
  await arbiter.sees('Added 3 entrants.');
  expect((await event.read()).entrants.map(({ name }) => name)).toEqual(['Ada', 'Bo', 'Cy']);

  await arbiter.page.route('**/entrants', (route) => void route.fetch());
  await boxOf(arbiter).fill('Di\nEd');
  await arbiter.press('Add 2 entrants');
  await arbiter.sees('4 entrants so far');
  await arbiter.page.goto('about:blank');
  await arbiter.page.unrouteAll({ behavior: 'ignoreErrors' });
  await arbiter.page.goto(event.url);
  expect(await boxOf(arbiter).inputValue()).toBe('Di\nEd');
  await arbiter.press('Add 2 entrants');
  await arbiter.sees('Added 2 entrants.');
  expect((await event.read()).entrants).toHaveLength(5);
  await (await visit(await copied(arbiter, 'Copy link: Di'))).sees('You are Di.');
});

test('a refused line stops the list and is named, and namesakes are told apart', async () => {
  const event = await makeTournament(client, ['Ada']);
  const arbiter = await visit(event.arbiterLink);
  await boxOf(arbiter).fill('Ada\n@nobody\nBo');
  await arbiter.page.getByLabel('Add the repeated names too').check();
  await arbiter.press('Add 3 entrants');
  await arbiter.sees(/Stopped at “@nobody”.*Nobody has that username/);
  expect(await boxOf(arbiter).inputValue()).toBe('@nobody\nBo');
  await arbiter.press('Pair round 1');
  await arbiter.sees('still has names that were not added');
  await arbiter.press('Pair round 1');
  await expectRows(arbiter, 'Pairings', [['1', 'Ada #1', '···', 'Ada #2']]);
});

test('no round can be paired while a list is being added', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo'], { system: 'round_robin' });
  const arbiter = await visit(event.arbiterLink);
  const held = new Promise((resolve) => arbiter.page.route('**/entrants', resolve, { times: 1 }));
  await boxOf(arbiter).fill('Cy');
  await arbiter.press('Add 1 entrant');
  const pair = (disabled) => arbiter.page.getByRole('button', { name: 'Pair round 1', disabled });
  await pair(true).waitFor();
  await (await held).continue();
  await pair(false).waitFor();
  expect((await event.read()).entrants).toHaveLength(3);
});

test('a link that another device has replaced is not handed out unnoticed', async () => {
  const event = await makeTournament(client, []);
  const arbiter = await visit(event.arbiterLink, CLIPBOARD);
  await boxOf(arbiter).fill('Ada\nBo\nCy');
  await arbiter.press('Add 3 entrants');
  await arbiter.sees('Added 3 entrants.');
  for (const { id } of (await event.read()).entrants.slice(0, 2))
    await event.send('POST', `/entrants/${id}/token`);
  await arbiter.press('Copy link: Ada');
  await arbiter.sees('This link no longer works: Ada');
  await arbiter.press('Copy all links');
  await arbiter.sees('This link no longer works: Bo');
  expect(await copied(arbiter, 'Copy all links')).toMatch(/^Cy\t\S+$/);
});

test("whoever opened another entrant's link can give it up, without withdrawing them", async () => {
  const event = await makeTournament(client, ['Ada', 'Bo']);
  const [{ gameId }] = (await event.pair()).boards;
  const visitor = await visit(event.entrants['Ada'].link);
  await arrivesAt(visitor, gameId);
  await visitor.page.goto(event.url);
  await visitor.press('This is not me');
  await visitor.sees('They stay in the tournament');
  await visitor.press('This is not me');
  await visitor.page.getByText('You are Ada.').waitFor({ state: 'detached' });
  await visitor.follow('Watch');
  await visitor.sees('You are watching');
  expect((await event.read()).entrants[0]).toMatchObject({ name: 'Ada', withdrawn: false });
});

test('live changes leave what is being typed alone, and entrants can be corrected', async () => {
  const event = await makeTournament(client, ['Ada', 'Bo', 'Cy'], { venue: 'board' });
  const arbiter = await visit(event.arbiterLink);
  const { keyboard } = arbiter.page;
  await boxOf(arbiter).pressSequentially('Half a ');
  await client.post(`${event.path}/entrants`, { name: 'Di' }, event.auth);
  await arbiter.sees('4 entrants so far');
  await keyboard.type('name');
  expect(await boxOf(arbiter).inputValue()).toBe('Half a name');

  await arbiter.press('Edit: Di');
  await arbiter.press('Remove');
  await arbiter.sees('Remove Di?');
  await arbiter.press('Remove');
  await arbiter.sees('3 entrants so far');
  await arbiter.press('Edit: Cy');
  await arbiter.enter('Name', 'Cyrus');
  await event.pair();
  await arbiter.sees('Round 1 of 5');
  await arbiter.enter('Rating', '1500');
  await arbiter.press('Save');
  await arbiter.press('Edit: Cyrus');
  await arbiter.press('Withdraw');
  await arbiter.sees('Withdraw Cyrus from the rounds to come?');
  await arbiter.press('Withdraw');
  await arbiter.sees('(withdrawn)');
  await arbiter.press('Edit: Cyrus');
  await arbiter.press('Reinstate');
  await expectRows(arbiter, 'Entrants', [
    ['1', 'Ada', ''],
    ['2', 'Bo', ''],
    ['3', 'Cyrus', '1500'],
  ]);
});

test('an account enters itself, is taken to its game, and withdraws', async () => {
  const event = await makeTournament(client, ['Bo'], { name: 'Open night', entry: 'open' });
  await (await visit(event.url)).sees('Sign in to enter');
  const ren = await visit(event.url, signedIn(client, await signUp(client, 'ren')));
  await ren.press('Enter the tournament');
  await ren.sees('You are ren.');
  const [{ gameId }] = (await event.pair()).boards;
  await arrivesAt(ren, gameId);
  await client.play(gameId, 'h8', event.entrants['Bo'].auth);
  await ren.play('h9');

  await ren.follow('Tournaments');
  await ren.page.getByRole('region', { name: 'Your tournaments' }).getByText('Open night').click();
  await ren.press('Withdraw');
  await ren.sees('Withdraw from the tournament?');
  await ren.press('Withdraw');
  await show(ren, 'Standings');
  await ren.sees('(withdrawn)');
  expect((await event.read()).entrants[1]).toMatchObject({ account: 'ren', withdrawn: true });
});

test('an account that creates a tournament is its arbiter only while signed in', async () => {
  const mei = await visit(
    `${client.url}/#/tournaments`,
    signedIn(client, await signUp(client, 'mei')),
  );
  await mei.enter('Name of the tournament', 'Mei’s cup');
  await mei.press('Create the tournament');
  await mei.sees('Copy the arbiter’s link');
  await mei.page.evaluate((key) => localStorage.removeItem(key), `gomoku ${client.url} session`);
  await mei.page.reload();
  await mei.sees('Nobody has entered yet.');
  expect(await mei.page.getByText('Copy the arbiter’s link').count()).toBe(0);
});

test('a browser that will not copy shows the link', async () => {
  const event = await makeTournament(client, []);
  const visitor = await visit(event.url);
  await visitor.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('Not allowed'));
  });
  await visitor.press('Copy the spectators’ link');
  expect(await visitor.page.getByRole('dialog').getByRole('textbox').inputValue()).toBe(event.url);
});

test('a name among the copied links cannot run as a formula in a spreadsheet', async () => {
  const arbiter = await visit((await makeTournament(client, [])).arbiterLink, CLIPBOARD);
  await boxOf(arbiter).fill('=SUM(A:A)');
  await arbiter.press('Add 1 entrant');
  expect(await copied(arbiter, 'Copy all links')).toMatch(/^'=SUM\(A:A\)\thttp/);
});

test('a link is copied on plain HTTP too, where there is no clipboard API', async () => {
  const event = await makeTournament(client, []);
  const visitor = await visit(event.url, CLIPBOARD);
  await visitor.page.evaluate(() =>
    Object.defineProperty(window, 'isSecureContext', { value: false }),
  );
  expect(await copied(visitor, 'Copy the spectators’ link')).toBe(event.url);
});
