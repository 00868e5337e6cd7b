import { bearer } from './client';
import { startTestServer, useServer } from './server';

export const ADMIN_TOKEN = 'the-admin-token';
export const ADMIN = bearer(ADMIN_TOKEN);
export const PASSWORD = 'five in a long row';
export const CLOCK = { initialMs: 600_000 };
export const RATED = { rated: true, clock: CLOCK };

export const useStaffedServer = (env = {}) => useServer({ ADMIN_TOKEN, ...env });
export const startStaffedServer = (env = {}) => startTestServer({ ADMIN_TOKEN, ...env });

let count = 0;

function userOf({ status, text, body }) {
  if (status !== 201) throw new Error(`Expected 201, but got ${status}: ${text}`);
  return { name: body.account.username, token: body.token, as: bearer(body.token) };
}

/** An account with a password, as `{name, token, as}`. `as` is its Authorization header. */
export const signUp = async (server, fields = {}, headers = {}) =>
  userOf(
    await server.post(
      '/accounts',
      { username: `User${++count}`, password: PASSWORD, ...fields },
      headers,
    ),
  );

/** An account that the admin vouches for, which is quick because it has no password. */
export const newUser = (server, fields = {}) =>
  signUp(server, { password: undefined, externalId: `site:${++count}`, ...fields }, ADMIN);

export const newUsers = (server, length) =>
  Promise.all(Array.from({ length }, () => newUser(server)));

const seats = (one, two) => ({ player1: { account: one.name }, player2: { account: two.name } });

export const challenge = (server, one, two, settings = {}) =>
  server.create({ ...seats(one, two), ...settings }, one.as);

export const startedGame = (server, one, two, settings = {}) =>
  server.create({ ...seats(one, two), ...settings }, ADMIN);

/** Plays a rated game, and gives it once it is counted. */
export async function beat(server, winner, loser, settings = {}) {
  const { id } = await startedGame(server, winner, loser, { ...RATED, ...settings });
  const game = await server.act(id, { type: 'resign' }, loser.as);
  return { ...game, changes: await server.read(`/games/${id}/ratings`) };
}

export const idsOf = (games) => games.map(({ id }) => id);
