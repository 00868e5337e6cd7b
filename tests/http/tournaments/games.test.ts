import { ADMIN, newUsers, startStaffedServer, useStaffedServer } from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { TIMEOUT_GRACE_MS } from '../../support/server';
import { newTournament } from '../../support/tournaments';

const server = useStaffedServer();
const CLOCK = { initialMs: 60_000, firstMoveMs: 90_000 };

const move = (board, point, headers) =>
  server.post(`/games/${board.gameId}/moves`, { move: point }, headers);
const act = (board, action, headers) =>
  server.post(`/games/${board.gameId}/actions`, action, headers);

test("a board's game has the tournament's settings, and takes only its own entrants' tokens", async () => {
  const settings = { visibility: 'unlisted', game: { rules: 'renju', onForbidden: 'lose' } };
  const tournament = await newTournament(server, 4, settings);
  const [board, other] = (await tournament.pair()).boards;
  expect(await server.game(board.gameId)).toMatchObject({
    ...settings.game,
    tournament: tournament.id,
    visibility: 'unlisted',
    access: 'tokens',
    info: { event: 'Club night', round: '1' },
    players: { player1: { name: 'P1' }, player2: { name: 'P3' } },
  });
  const [own, opponent] = [board.player1, board.player2].map(tournament.asEntrant);
  expect((await tournament.read('/entrant', opponent)).gameId).toBe(board.gameId);
  expect((await server.read(`/games/${board.gameId}/seat`, opponent)).seat).toBe('player2');
  for (const headers of [tournament.asEntrant(other.player1), tournament.as, ADMIN])
    expectProblem(await move(board, 'h8', headers), 401, 'invalid_token');
  const refusal = { kind: 'tournament_game' };
  expectProblem(await act(board, { type: 'abort' }, own), 409, 'action_not_allowed', refusal);
  await tournament.resign(board, 'player1');
  const rematch = await server.post(`/games/${board.gameId}/rematch`, {}, own);
  expectProblem(rematch, 409, 'action_not_allowed', refusal);
});

test('a result is by seat after a swap, and the same tokens play the next round', async () => {
  const tournament = await newTournament(server, 4, { game: { opening: 'swap' } });
  const [swapped, drawn] = (await tournament.pair()).boards;
  await server.play(swapped.gameId, 'h8 a1 i8', tournament.asEntrant(swapped.player1));
  await act(
    swapped,
    { type: 'choose_color', color: 'black' },
    tournament.asEntrant(swapped.player2),
  );
  expect((await tournament.resign(swapped, 'player1')).result.winner).toBe('black');
  for (const id of [drawn.player1, drawn.player2])
    await act(drawn, { type: 'offer_draw' }, tournament.asEntrant(id));
  const [next] = (await tournament.pair()).boards;
  expect(await tournament.results(1)).toEqual(['0-1', '1/2-1/2']);
  expect((await move(next, 'h8', tournament.asEntrant(next.player1))).status).toBe(201);
});

test('a replaced token stops at once, and the new one plays on', async () => {
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  const lost = tournament.asEntrant(board.player2);
  await move(board, 'h8', tournament.asEntrant(board.player1));
  const { token } = (await tournament.send('POST', `/entrants/${board.player2}/token`)).body;
  const detail = expect.stringContaining('The arbiter can replace');
  expectProblem(await move(board, 'h9', lost), 401, 'invalid_token', { detail });
  expect((await move(board, 'h9', bearer(token))).status).toBe(201);
});

test.each([
  ['0-1', { player: 'player2' }, 'W+'],
  ['1/2-1/2', { player: null }, '0'],
  ['+-', { player: 'player1', manner: 'forfeit' }, 'B+F'],
  ['--', { player: null, manner: 'forfeit' }, undefined],
])(
  "the arbiter's %s ends a running game, whose export reads back",
  async (result, ending, sgfResult) => {
    const tournament = await newTournament(server, 2, {
      name: `Cup ${result}`,
      game: { clock: CLOCK },
    });
    const [board] = (await tournament.pair()).boards;
    await move(board, 'h8', tournament.asEntrant(board.player1));
    await act(board, { type: 'add_time', player: 'white', ms: 1500 }, tournament.as);
    await tournament.put(1, 1, { result });
    const game = await server.game(board.gameId);
    expect(game.result).toMatchObject({ ...ending, reason: 'arbiter' });
    expect(await tournament.results(1)).toEqual([result]);

    const exported = async (format) =>
      (await server.get(`/games/${game.id}/export?format=${format}`)).text;
    expect(/RE\[(.+?)\]/.exec(await exported('sgf'))?.[1]).toBe(sgfResult);
    const [{ id, warnings }] = (await server.post('/games/import', await exported('json'))).body
      .imported;
    expect(warnings).toEqual([]);
    expect(await server.game(id)).toMatchObject({
      result: game.result,
      clock: game.clock,
      tournament: null,
    });
    const history = await server.get(`/games/${id}/history`, { Accept: 'text/plain' });
    expect(history.text).toContain('player2 (P2) gets 1.5 more seconds from the arbiter.');
  },
);

test("the arbiter's result outranks a finished game, and leaves that game alone", async () => {
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  const game = await tournament.resign(board, 'player1');
  await tournament.put(1, 1, { result: '1-0' });
  expect([await tournament.results(1), await server.game(game.id)]).toEqual([['1-0'], game]);
  expectProblem(await tournament.put(1, 1, { result: null }), 409, 'action_not_allowed');
  expectProblem(await tournament.put(1, 1, { gameId: null }), 400, 'invalid_request');
});

test('a board whose game the admin deleted still takes a result', async () => {
  const tournament = await newTournament(server, 2);
  const [board] = (await tournament.pair()).boards;
  await server.delete(`/games/${board.gameId}`, ADMIN);
  expect((await tournament.put(1, 1, { result: '--' })).body.boards[0].result).toBe('--');
});

test("only the arbiter adds time, once for each idempotency key, and only in a tournament's game", async () => {
  const tournament = await newTournament(server, 2, { game: { clock: CLOCK } });
  const [board] = (await tournament.pair()).boards;
  const more = { type: 'add_time', player: 'player2', ms: 30_000 };
  expectProblem(await act(board, more, {}), 401, 'token_required');
  expectProblem(await act(board, more, tournament.asEntrant(board.player2)), 403, 'not_permitted');
  expectProblem(await act(board, { ...more, player: undefined }, ADMIN), 400, 'invalid_request');
  const keyed = { ...tournament.as, 'Idempotency-Key': 'once' };
  for (const headers of [keyed, keyed, ADMIN]) await act(board, more, headers);
  expect((await server.game(board.gameId)).clock.remainingMs).toEqual({
    player1: 60_000,
    player2: 120_000,
  });
  const { id } = await server.create({ clock: CLOCK });
  expectProblem(await act({ gameId: id }, more, ADMIN), 409, 'action_not_allowed', {
    kind: 'no_arbiter',
  });
});

test("no-shows are forfeits, and neither they nor the arbiter's results are rated", async () => {
  const server = await startStaffedServer();
  const tournament = await newTournament(server, 0, { game: { rated: true, clock: CLOCK } }, ADMIN);
  for (const user of await newUsers(server, 8))
    await tournament.enter({ account: user.name }, user);
  const { boards } = await tournament.pair();
  const play = (board, seat, point) =>
    server.play(board.gameId, point, tournament.asEntrant(board[seat]));
  for (const board of boards.slice(1)) await play(board, 'player1', 'h8');
  for (const board of boards.slice(2)) await play(board, 'player2', 'h9');
  await tournament.put(1, 4, { result: '1-0' });
  await eventually(async () => {
    await server.passTime(CLOCK.firstMoveMs + TIMEOUT_GRACE_MS);
    expect(await tournament.results(1)).toEqual(['-+', '+-', '0-1', '1-0']);
  });
  const changes = await Promise.all(
    boards.map(({ gameId }) => server.read(`/games/${gameId}/ratings`)),
  );
  expect(changes.map(({ player1 }) => player1 !== null)).toEqual([false, false, true, false]);

  const exported = await server.get(`/games/${boards[0].gameId}/export?format=json`);
  const [{ id }] = (await server.post('/games/import', exported.text)).body.imported;
  expect((await server.game(id)).result).toMatchObject({ player: 'player2', reason: 'forfeit' });
});

describe('taking a round back', () => {
  test('deletes its games, also after nobody came, and tells their streams', async () => {
    const server = await startStaffedServer();
    const tournament = await newTournament(server, 5, { game: { clock: CLOCK } });
    const round = await tournament.pair();
    const [late, absent] = round.boards;
    await server.act(
      late.gameId,
      { type: 'add_time', player: 'player1', ms: 10 ** 9 },
      tournament.as,
    );
    await eventually(async () => {
      await server.passTime(CLOCK.firstMoveMs + TIMEOUT_GRACE_MS);
      expect(await tournament.results(1)).toEqual([null, '-+']);
    });
    const stream = await server.stream(`/games/events?ids=${late.gameId}`);
    await stream.nextFrame();
    expect((await tournament.send('DELETE', '/rounds/1')).status).toBe(204);
    expect(await stream.nextFrame()).toContain('event: deleted');
    expectProblem(await server.get(`/games/${absent.gameId}`), 404, 'game_not_found');
    expect((await server.read('/games')).games).toEqual([]);
    expect(await tournament.read()).toMatchObject({ status: 'open', round: 0 });
    expect(tournament.inWords(await tournament.pair())).toBe(tournament.inWords(round));
  });

  test('is refused after a resignation, even if that game is deleted', async () => {
    const tournament = await newTournament(server, 4);
    const { id } = await tournament.resign((await tournament.pair()).boards[1], 'player2');
    expectProblem(await tournament.send('DELETE', '/rounds/1'), 409, 'action_not_allowed');
    expect(await tournament.results(1)).toEqual([null, '1-0']);
    await server.delete(`/games/${id}`, ADMIN);
    expectProblem(await tournament.send('DELETE', '/rounds/1'), 409, 'action_not_allowed');
  });

  test('and a first move at the same moment never both succeed', async () => {
    for (let attempt = 0; attempt < 6; attempt++) {
      const tournament = await newTournament(server, 4);
      const [board, other] = (await tournament.pair()).boards;
      const steps = [
        () => tournament.send('DELETE', '/rounds/1'),
        () => move(board, 'h8', tournament.asEntrant(board.player1)),
      ];
      const replies = await Promise.all(
        (attempt % 2 ? steps.toReversed() : steps).map((step) => step()),
      );
      const statuses = replies.map(({ status }) => status).sort();
      const { status } = await server.get(`/games/${other.gameId}`);
      expect([...statuses, status].join()).toMatch(/^(201,409,200|204,404,404)$/);
    }
  });
});
