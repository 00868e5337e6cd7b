/** Tournaments made through the API, and what their screens show. */
import { eventually } from '../support/eventually';
import { newTournament } from '../support/tournaments';

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** The entrants are seeded in the order of `names`. */
export async function makeTournament(client, names, settings = {}) {
  const event = await newTournament(client, 0, settings);
  const url = `${client.url}/#/tournament/${event.id}`;
  const entrants = {};
  for (const name of names) {
    const { id, as, token } = await event.enter({ name });
    entrants[name] = { id, auth: as, link: `${url}?entrant=${token}` };
  }
  return {
    ...event,
    auth: event.as,
    url,
    entrants,
    arbiterLink: `${url}?arbiter=${event.token}`,
    round: (number) => event.read(`/rounds/${number}`),
    score: (round, board, result) => event.put(round, board, { result }),
  };
}

/** Waits until the first cells of the table's rows read as `expected`. */
export const expectRows = ({ page }, name, expected) =>
  eventually(async () => {
    const rows = await page
      .getByRole('table', { name })
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim())),
      );
    expect(rows.map((cells) => cells.slice(0, expected[0].length))).toEqual(expected);
  });

export const show = ({ page }, view) => page.getByRole('radio', { name: view }).check();

export async function copied(visitor, button) {
  await visitor.page.evaluate(() => navigator.clipboard.writeText(''));
  await visitor.press(button);
  return eventually(async () => {
    const text = await visitor.page.evaluate(() => navigator.clipboard.readText());
    expect(text).not.toBe('');
    return text;
  });
}

export const arrivesAt = ({ page }, gameId) => page.waitForURL(`**/#/game/${gameId}`);
