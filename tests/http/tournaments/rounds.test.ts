import { DUE_ROUNDS_SWEEP_MS } from '../../../src/service/tournaments/rounds';
import { expectProblem } from '../../support/client';
import { iso } from '../../support/manual-time';
import { startTestServer, useServer } from '../../support/server';
import { newTournament } from '../../support/tournaments';

const server = useServer();
const BOARD = { venue: 'board' };

test('a double round robin runs to its end, and then pairs no more', async () => {
  const tournament = await newTournament(server, 3, { ...BOARD, system: 'round_robin', cycles: 2 });
  const rounds = [];
  while ((await tournament.read()).status !== 'finished') {
    rounds.push(await tournament.pair());
    await tournament.finish(rounds.at(-1));
  }
  expect(rounds.map(tournament.inWords).join(' ')).toBe('P2-P3 P1-P2 P3-P1 P3-P2 P2-P1 P1-P3');
  expect(await tournament.read()).toMatchObject({ round: 6, rounds: 6 });
  expectProblem(await tournament.send('POST', '/rounds'), 409, 'action_not_allowed');
  expectProblem(await tournament.send('POST', '/rounds', { number: 6 }), 409, 'version_conflict');
});

test('a field too large for the event loop is paired in a thread, by the same rules', async () => {
  const tournament = await newTournament(server, 27, BOARD);
  const round = await tournament.pair();
  expect(tournament.inWords(round)).toMatch(/^P1-P14 P15-P2 .* P13-P26$/);
  expect(round.bye).toBe(tournament.entrants[26].id);
});

test('racing requests pair one round, with one game for each board', async () => {
  const tournament = await newTournament(server, 4, { name: 'Race' });
  const race = async (request) => {
    const replies = await Promise.all(
      [1, 2, 3].map(() => tournament.send('POST', '/rounds', request)),
    );
    return replies.map(({ body }) => body.code).sort();
  };
  expect(await race({ number: 1 })).toEqual(['version_conflict', 'version_conflict', undefined]);
  await tournament.finish(await tournament.read('/rounds/1'));
  expect(await race({})).toEqual(['round_not_finished', 'round_not_finished', undefined]);
  expect((await server.read('/games?event=Race')).games).toHaveLength(4);
});

test('the arbiter leaves entrants out and fixes boards, which is the way out of no_pairing', async () => {
  const tournament = await newTournament(server, 3, BOARD);
  const [one, two, three] = tournament.entrants.map(({ id }) => id);
  await tournament.finish(await tournament.pair({ absent: [three] }));
  expectProblem(await tournament.send('POST', '/rounds', { absent: [three] }), 409, 'no_pairing');
  const round = await tournament.pair({ pairings: [[one, two]] });
  expect([tournament.inWords(round), round.bye]).toEqual(['P1-P2', three]);
  const { standings } = await tournament.read('/standings');
  const { rounds } = standings.find(({ entrant }) => entrant === three);
  expect(rounds.map(({ points }) => points)).toEqual([0, 1]);
});

test('a request that cannot be paired names the cause and changes nothing', async () => {
  const tournament = await newTournament(server, 4, BOARD);
  const [one, two, three, four] = tournament.entrants.map(({ id }) => id);
  await tournament.send('PATCH', `/entrants/${four}`, { withdrawn: true });
  const before = await tournament.read();
  for (const [request, path] of [
    [{ absent: ['nobody'] }, 'absent.0'],
    [{ pairings: [[one]] }, 'pairings.0'],
    [{ pairings: [[one, one]] }, 'pairings.0.1'],
    [
      {
        pairings: [
          [one, two],
          [three, one],
        ],
      },
      'pairings.1.1',
    ],
    [{ pairings: [[four, one]] }, 'pairings.0.0'],
    [{ pairings: [[one, two]], absent: [two] }, 'pairings.0.1'],
  ])
    expectProblem(await tournament.send('POST', '/rounds', request), 400, 'invalid_request', {
      errors: [{ path }],
    });
  const alone = await tournament.send('POST', '/rounds', { absent: [one, two] });
  expectProblem(alone, 409, 'action_not_allowed', { kind: 'too_few_entrants' });
  expect(await tournament.read()).toEqual(before);

  const roundRobin = await newTournament(server, 3, { system: 'round_robin' });
  const absent = [roundRobin.entrants[0].id];
  expectProblem(await roundRobin.send('POST', '/rounds', { absent }), 400, 'invalid_request');
});

describe('over the board', () => {
  test('a result is set by seat or by winner, and corrected in any round', async () => {
    const tournament = await newTournament(server, 4, { ...BOARD, rounds: 2 });
    const [board, other] = (await tournament.pair()).boards;
    expect(board.gameId).toBeNull();
    await tournament.put(1, 1, { winner: board.player2 });
    await tournament.put(1, 2, { result: '--' });
    expect(await tournament.results(1)).toEqual(['0-1', '--']);
    await tournament.finish(await tournament.pair());
    await tournament.put(1, 2, { winner: other.player1 });
    expect(await tournament.results(1)).toEqual(['0-1', '1-0']);
    const { standings } = await tournament.read('/standings');
    expect(standings.reduce((sum, { points }) => sum + points, 0)).toBe(4);
  });

  test('a bad entry is refused', async () => {
    const tournament = await newTournament(server, 4, BOARD);
    const [board, other] = (await tournament.pair()).boards;
    const live = await server.create();
    for (const entry of [
      {},
      { result: '2-0' },
      { winner: other.player1 },
      { result: '1-0', winner: board.player1 },
      { result: '1-0', gameId: live.id },
    ])
      expectProblem(await tournament.put(1, 1, entry), 400, 'invalid_request');
    expectProblem(
      await tournament.put(1, 1, { result: '1-0', gameId: 'x' }),
      404,
      'game_not_found',
    );
    for (const [round, number, kind] of [
      [0, 1, 'round'],
      [2, 1, 'round'],
      [1, 0, 'board'],
      [1, 3, 'board'],
    ])
      expectProblem(await tournament.put(round, number, { result: '1-0' }), 404, 'not_found', {
        kind,
      });
    expect(await tournament.results(1)).toEqual([null, null]);
  });

  test('a result on the wrong board can be cleared in the latest round, which can then be taken back', async () => {
    const tournament = await newTournament(server, 4, BOARD);
    const [{ id: gameId }] = (await server.post('/games/import?rules=freestyle', 'h8 h9')).body
      .imported;
    await tournament.finish(await tournament.pair());
    await tournament.pair();
    await tournament.put(2, 1, { result: '1-0', gameId });
    expectProblem(await tournament.put(2, 1, { gameId: '' }), 404, 'game_not_found');
    expectProblem(await tournament.put(1, 1, { result: null }), 409, 'action_not_allowed');
    for (const [number, kind] of [
      [1, 'earlier_round'],
      [2, 'round_begun'],
    ])
      expectProblem(
        await tournament.send('DELETE', `/rounds/${number}`),
        409,
        'action_not_allowed',
        { kind },
      );
    expect((await tournament.put(2, 1, { result: null })).body.boards[0]).toMatchObject({
      result: null,
      gameId,
    });
    expect((await tournament.send('DELETE', '/rounds/2')).status).toBe(204);
    expect((await server.game(gameId)).moveCount).toBe(2);
  });
});

describe('the next round by itself', () => {
  const AFTER_MS = 60_000;

  async function waitingTournament(count) {
    const server = await startTestServer();
    const tournament = await newTournament(server, count, {
      rounds: 3,
      nextRoundAfterMs: AFTER_MS,
    });
    await tournament.finish(await tournament.pair());
    /** Moves the time, and gives the tournament once the server has looked for due rounds. */
    async function after(ms) {
      await server.time.untilTimers(DUE_ROUNDS_SWEEP_MS);
      server.time.advance(ms);
      await server.time.untilTimers(DUE_ROUNDS_SWEEP_MS);
      // A change waits its turn behind any pairing that has begun.
      await tournament.send('PATCH', '', {});
      return tournament.read();
    }
    return { server, tournament, after };
  }

  test('comes that long after the last result, also across a restart, and never after the last round', async () => {
    const { server, tournament, after } = await waitingTournament(4);
    const nextRoundAt = iso(server.time.now() + AFTER_MS);
    await server.restart();
    expect(await after(AFTER_MS - 1000)).toMatchObject({ round: 1, nextRoundAt });
    expect(await after(1000)).toMatchObject({ round: 2, nextRoundAt: null });
    await tournament.finish(await tournament.read('/rounds/2'));
    await tournament.finish(await tournament.pair());
    expect(await after(AFTER_MS)).toMatchObject({
      round: 3,
      status: 'finished',
      nextRoundAt: null,
    });
  });

  test('is put off by a correction, and follows a changed setting', async () => {
    const { tournament, after } = await waitingTournament(4);
    await after(AFTER_MS - 1000);
    await tournament.put(1, 1, { result: '0-1' });
    expect((await after(1000)).round).toBe(1);
    await tournament.send('PATCH', '', { nextRoundAfterMs: null });
    expect((await after(AFTER_MS)).round).toBe(1);
    await tournament.send('PATCH', '', { nextRoundAfterMs: 0 });
    expect((await after(1000)).round).toBe(2);
  });

  test('does not pair again a round that was taken back, even after other changes', async () => {
    const { tournament, after } = await waitingTournament(4);
    await after(AFTER_MS);
    expect((await tournament.send('DELETE', '/rounds/2')).status).toBe(204);
    await tournament.put(1, 1, { result: '0-1' });
    await tournament.send('PATCH', '', { rounds: 4 });
    expect(await after(AFTER_MS)).toMatchObject({ round: 1, nextRoundAt: null });
  });

  test('is called off when fewer rounds end the tournament, and comes when more reopen it', async () => {
    const { tournament, after } = await waitingTournament(4);
    await tournament.send('PATCH', '', { rounds: 1 });
    expect(await after(AFTER_MS)).toMatchObject({ status: 'finished', nextRoundAt: null });
    await tournament.send('PATCH', '', { rounds: 2 });
    expect((await after(AFTER_MS)).round).toBe(2);
  });

  test('is left to the arbiter if there is no pairing', async () => {
    const { after } = await waitingTournament(2);
    expect(await after(AFTER_MS)).toMatchObject({ round: 1, status: 'playing', nextRoundAt: null });
  });
});
