/** Accounts made through the API, and browsers that are signed in to them. */
import { bearer } from '../support/client';

export const PASSWORD = 'five in a long row';
export const CLOCK = { initialMs: 600_000 };

export async function signUp(client, username, headers = {}) {
  const { body } = await client.post('/accounts', { username, password: PASSWORD }, headers);
  return { username, token: body.token, auth: bearer(body.token) };
}

/** Options for `visit` that skip the form, by leaving in the browser what signing in would. */
export function signedIn({ url }, { username, token }) {
  const entry = { name: `gomoku ${url} session`, value: JSON.stringify({ username, token }) };
  return { storageState: { cookies: [], origins: [{ origin: url, localStorage: [entry] }] } };
}

export const challenge = (client, from, to, settings = {}) =>
  client.create(
    { player1: { account: from.username }, player2: { account: to.username }, ...settings },
    from.auth,
  );

export async function startGame(client, black, white, settings = {}) {
  const { id } = await challenge(client, black, white, settings);
  return (await client.post(`/games/${id}/join`, {}, white.auth)).body;
}

export async function winRated(client, winner, loser) {
  const game = await startGame(client, winner, loser, { rated: true, clock: CLOCK });
  await client.play(game.id, 'h8', winner.auth);
  await client.act(game.id, { type: 'resign' }, loser.auth);
  await client.read(`/games/${game.id}/ratings`);
  return game;
}
