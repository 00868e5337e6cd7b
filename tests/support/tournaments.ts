import { bearer, bodyOf } from './client';

/** A new tournament with the entrants P1, P2 and so on, seeded in that order. */
export async function newTournament(server, count, settings = {}, headers = {}) {
  const created = await server.post('/tournaments', { name: 'Club night', ...settings }, headers);
  const tournament = tournamentOn(server, { ...bodyOf(created, 201), entrants: [] });
  for (let number = 1; number <= count; number++) await tournament.enter({ name: `P${number}` });
  return tournament;
}

/** Methods that call a tournament's routes on this server. Changes send the arbiter's token. */
export function tournamentOn(server, { id, token, entrants }) {
  const as = bearer(token);
  const path = `/tournaments/${id}`;
  const entrantOf = (entrantId) => entrants.find((entrant) => entrant.id === entrantId);
  const send = (method, route, body, headers = as) =>
    server.request(method, path + route, body, headers);
  const read = (route = '', headers = {}) => server.read(path + route, headers);
  const put = (round, board, entry) => send('PUT', `/rounds/${round}/boards/${board}`, entry);
  return {
    id,
    token,
    entrants,
    as,
    path,
    send,
    read,
    put,
    /** The Authorization header of an entrant, by its id. */
    asEntrant: (entrantId) => entrantOf(entrantId).as,
    /** `user` is given for an account's entrant. */
    async enter(entry, user = undefined) {
      const entrant = bodyOf(await send('POST', '/entrants', entry), 201);
      entrants.push({ ...entrant, as: user?.as ?? bearer(entrant.token) });
      return entrants.at(-1);
    },
    pair: async (request = {}) => bodyOf(await send('POST', '/rounds', request), 201),
    /** Gives every board of the round this result. */
    async finish({ number, boards }, result = '1-0') {
      for (const board of boards) bodyOf(await put(number, board.number, { result }), 200);
    },
    results: async (number) => (await read(`/rounds/${number}`)).boards.map(({ result }) => result),
    /** A round's boards by the entrants' names, as in `P1-P3 P4-P2`. */
    inWords: ({ boards }) =>
      boards
        .map((board) => `${entrantOf(board.player1).name}-${entrantOf(board.player2).name}`)
        .join(' '),
    resign: (board, seat) =>
      server.act(board.gameId, { type: 'resign' }, entrantOf(board[seat]).as),
  };
}
