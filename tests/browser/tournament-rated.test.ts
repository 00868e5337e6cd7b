/** A rated tournament, which only the admin creates and only accounts enter. */
import { freshFolder } from '../support/database';
import { eventually } from '../support/eventually';
import { serve } from '../support/process';
import { expectRows } from './club';
import { signedIn, signUp } from './members';
import { useBrowser } from './visitor';

jest.setTimeout(180_000);
const visit = useBrowser();
const ADMIN_TOKEN = 'the-admin-token-of-these-tests-alone';
const RATED = 'Rated, for accounts only';

async function fillIn(organiser) {
  await organiser.enter('Name of the tournament', 'Cup');
  await organiser.choose('Clock', 'No clock');
  await organiser.choose('Board size', '9×9');
  await organiser.page.getByLabel(RATED).check();
}

async function planRated(client, options = {}) {
  const organiser = await visit(`${client.url}/#/tournaments`, options);
  await fillIn(organiser);
  return organiser;
}

async function giveToken(organiser, token) {
  await organiser.page.getByRole('textbox', { name: 'Admin token' }).fill(token);
  await organiser.press('Continue');
}

async function createdBy({ page }, client) {
  await page.getByLabel('Names to add').waitFor();
  return client.read(`/tournaments/${/tournament\/([\w-]+)/.exec(page.url())[1]}`);
}

test('the admin token creates one, is sent once and is not stored, and only accounts are entered', async () => {
  const { client } = await serve(freshFolder(), { ADMIN_TOKEN });
  const organiser = await planRated(client, signedIn(client, await signUp(client, 'mei')));
  await organiser.press('Create the tournament');
  await giveToken(organiser, 'a guess');
  await organiser.sees('The server did not accept that token.');
  await giveToken(organiser, ` ${ADMIN_TOKEN} `);
  expect(await createdBy(organiser, client)).toMatchObject({
    game: { rated: true, size: 15, clock: { initialMs: 600_000 } },
  });

  await organiser.enter('Names to add', 'Ada\n@mei');
  await organiser.sees('A rated tournament takes only accounts.');
  await organiser.press('Add 1 entrant');
  await expectRows(organiser, 'Entrants', [['1', 'mei']]);
  await organiser.sees('still in the box were not added');

  const withToken = organiser.requests.filter((request) =>
    request.headers().authorization?.includes(ADMIN_TOKEN),
  );
  // A slow answer makes the page repeat the request, with the same idempotency key.
  const keys = withToken.map((request) => request.headers()['idempotency-key']);
  expect([...new Set(keys)]).toEqual([expect.any(String)]);
  expect(new Set(withToken.map((request) => `${request.method()} ${request.url()}`))).toEqual(
    new Set([`POST ${client.url}/tournaments`]),
  );
  const stored = await organiser.page.evaluate('JSON.stringify([localStorage, sessionStorage])');
  expect(stored).toContain('arbiter');
  expect(stored).not.toContain(ADMIN_TOKEN);
});

test('on a server with an API key, the admin token is enough', async () => {
  const { client } = await serve(freshFolder(), { ADMIN_TOKEN, API_KEY: 'the-api-key' });
  const organiser = await planRated(client);
  await organiser.press('Create the tournament');
  await organiser.press('Cancel');
  await organiser.sees('Only whoever runs the server can do that.');
  await organiser.press('Create the tournament');
  await giveToken(organiser, ADMIN_TOKEN);
  expect((await createdBy(organiser, client)).game.rated).toBe(true);
});

test('a lost answer and a cancelled dialog make no second tournament', async () => {
  const { client } = await serve(freshFolder(), { ADMIN_TOKEN });
  const organiser = await planRated(client);
  const created = async () => (await client.read('/tournaments')).tournaments;
  await organiser.page.route(`${client.url}/tournaments`, (route) =>
    route.request().headers().authorization ? route.fetch() : route.continue(),
  );
  await organiser.press('Create the tournament');
  await giveToken(organiser, ADMIN_TOKEN);
  await eventually(async () => expect(await created()).toHaveLength(1));

  await organiser.page.reload();
  await organiser.page.unrouteAll({ behavior: 'ignoreErrors' });
  await fillIn(organiser);
  await organiser.press('Create the tournament');
  await organiser.press('Cancel');
  await organiser.sees('Only whoever runs the server can do that.');
  await organiser.press('Create the tournament');
  await giveToken(organiser, ADMIN_TOKEN);
  const { id } = await createdBy(organiser, client);
  expect(await created()).toMatchObject([{ id }]);
});

test('a server without an admin token says so, and a tournament over the board is never rated', async () => {
  const { client } = await serve(freshFolder());
  const organiser = await planRated(client);
  await organiser.press('Create the tournament');
  await organiser.sees('Only an admin can do that, and this server has none.');

  await organiser.page.getByLabel('Over the board').check();
  expect(await organiser.page.getByLabel(RATED).count()).toBe(0);
  await organiser.press('Create the tournament');
  expect(await createdBy(organiser, client)).toMatchObject({
    venue: 'board',
    game: { rated: false },
  });
});
