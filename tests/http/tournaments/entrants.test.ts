import { addEntrant } from '../../../src/tournament/entrants';
import { ADMIN, beat, newUser, newUsers, RATED, useStaffedServer } from '../../support/accounts';
import { bearer, expectProblem } from '../../support/client';
import { newTournament } from '../../support/tournaments';

const server = useStaffedServer();

const seedsOf = async (tournament) =>
  (await tournament.read()).entrants.map(({ seed, name }) => `${seed}${name}`).join(' ');

test('seeds go by rating and then entry, are fixed by round 1, and are freed if it is taken back', async () => {
  const tournament = await newTournament(server, 0);
  const ratings = { a: undefined, b: -5, c: 1800, d: null, e: 1800 };
  for (const [name, rating] of Object.entries(ratings)) await tournament.enter({ name, rating });
  expect(await seedsOf(tournament)).toBe('1c 2e 3b 4a 5d');
  await tournament.pair();
  expect((await tournament.enter({ name: 'f', rating: 2000 })).seed).toBe(6);
  await tournament.send('PATCH', `/entrants/${tournament.entrants[0].id}`, { rating: 1900 });
  expect(await seedsOf(tournament)).toBe('1c 2e 3b 4a 5d 6f');
  await tournament.send('DELETE', '/rounds/1');
  expect(await seedsOf(tournament)).toBe('1f 2a 3c 4e 5b 6d');
});

test.each([
  [{}],
  [{ name: '　' }],
  // Unicode's normal form writes this letter as two characters.
  [{ name: '\u0958'.repeat(51) }],
  [{ name: 'Mei', account: 'mei' }],
  [{ name: 'Mei', rating: 1.5 }],
])("the arbiter's entry %j is refused", async (entry) => {
  const tournament = await newTournament(server, 0);
  expectProblem(await tournament.send('POST', '/entrants', entry), 400, 'invalid_request');
});

test('a repeated entry gives the same entrant and token, and two people may share a name', async () => {
  const tournament = await newTournament(server, 0);
  const headers = { ...tournament.as, 'Idempotency-Key': 'e'.repeat(32) };
  const enter = (name) => tournament.send('POST', '/entrants', { name }, headers);
  const [first, second] = await Promise.all([enter('Mei'), enter('Mei')]);
  expect(second.body).toEqual(first.body);
  expect((await tournament.read('/entrant', bearer(second.body.token))).id).toBe(first.body.id);
  const conditional = { ...headers, 'If-Match': '"0"' };
  const repeat = await tournament.send('POST', '/entrants', { name: 'Mei' }, conditional);
  expect(repeat.body).toEqual(first.body);
  expectProblem(await enter('Ren'), 422, 'idempotency_key_reused');
  await tournament.enter({ name: 'Mei' });
  expect(await seedsOf(tournament)).toBe('1Mei 2Mei');
});

test('an account enters an open tournament once, under its own name and rating', async () => {
  const [mei, ren, bo] = await newUsers(server, 3);
  const { changes } = await beat(server, mei, ren);
  const tournament = await newTournament(server, 0, { entry: 'open' });
  const enter = (user, entry = {}) => tournament.send('POST', '/entrants', entry, user.as);
  for (const entry of [{ name: 'Alias' }, { rating: 3000 }, { account: ren.name }])
    expectProblem(await enter(mei, entry), 403, 'not_permitted', { kind: 'not_arbiter' });
  const replies = await Promise.all([enter(mei), enter(mei)]);
  expect(replies.map(({ body }) => body.kind).sort()).toEqual(['already_entered', undefined]);
  const [entrant] = (await tournament.read()).entrants;
  expect(entrant).toMatchObject({
    name: mei.name,
    account: mei.name,
    rating: changes.player1.after,
  });
  expect(replies.map(({ body }) => body.token)).toEqual([undefined, undefined]);
  expect(await tournament.read('/entrant', mei.as)).toEqual({ ...entrant, gameId: null });
  expectProblem(
    await tournament.send('POST', `/entrants/${entrant.id}/token`),
    409,
    'action_not_allowed',
  );

  await tournament.send('PATCH', '', { entry: 'arbiter' });
  expectProblem(await enter(bo), 403, 'not_permitted', { kind: 'entry_closed' });
  for (const headers of [bo.as, tournament.as])
    expectProblem(await server.get(`${tournament.path}/entrant`, headers), 403, 'not_permitted');
  expect(await tournament.enter({ account: bo.name.toUpperCase() })).toMatchObject({
    account: bo.name,
    rating: null,
  });
  expectProblem(
    await tournament.send('POST', '/entrants', { account: 'Nobody' }),
    404,
    'account_not_found',
  );
});

test('a rated tournament takes accounts only', async () => {
  const tournament = await newTournament(server, 0, { game: RATED }, ADMIN);
  expectProblem(
    await tournament.send('POST', '/entrants', { name: 'Guest' }),
    400,
    'invalid_request',
  );
});

test('a started round robin and a finished Swiss take no entrants, and no tournament takes a 501st', async () => {
  const roundRobin = await newTournament(server, 3, { system: 'round_robin' });
  const swiss = await newTournament(server, 2, { rounds: 1 });
  await roundRobin.pair();
  await swiss.finish(await swiss.pair());
  const enter = (tournament) => tournament.send('POST', '/entrants', { name: 'Late' });
  expectProblem(await enter(roundRobin), 409, 'action_not_allowed', { kind: 'late_entry' });
  expectProblem(await enter(swiss), 409, 'action_not_allowed', { kind: 'tournament_finished' });

  const guest = { account: null, number: 1 };
  const addTo = (count) => () =>
    addEntrant({ settings: { game: {} }, rounds: [], entrants: Array(count).fill(guest) }, guest);
  expect(addTo(499)().entrants).toHaveLength(500);
  expect(addTo(500)).toThrow('up to 500 entrants');
});

test('an entrant who leaves is removed before round 1, and later withdrawn until reinstated', async () => {
  const tournament = await newTournament(server, 5, { venue: 'board' });
  const [first, , , , last] = tournament.entrants;
  const leave = ({ id, as }) => tournament.send('DELETE', `/entrants/${id}`, undefined, as);
  expect((await leave(last)).status).toBe(204);
  expectProblem(await leave(last), 401, 'invalid_token');
  expectProblem(await leave({ ...last, as: tournament.as }), 404, 'not_found', { kind: 'entrant' });
  await tournament.finish(await tournament.pair());

  await leave(first);
  const second = await tournament.pair();
  expect(JSON.stringify(second)).not.toContain(first.id);
  await tournament.finish(second);
  await tournament.send('PATCH', `/entrants/${first.id}`, { withdrawn: false });
  expect(JSON.stringify(await tournament.pair())).toContain(first.id);
});

test('in a round robin, a withdrawn entrant forfeits without a game', async () => {
  const tournament = await newTournament(server, 6, { system: 'round_robin' });
  for (const index of [0, 3, 5])
    await tournament.send('PATCH', `/entrants/${tournament.entrants[index].id}`, {
      withdrawn: true,
    });
  const { boards } = await tournament.pair();
  expect(boards.map(({ result, gameId }) => [result, gameId])).toEqual([
    ['--', null],
    [null, expect.any(String)],
    ['+-', null],
  ]);
  expect((await tournament.send('DELETE', '/rounds/1')).status).toBe(204);
  expect((await tournament.read()).rounds).toBeNull();
});

test('a deleted account resigns its game, and is withdrawn from the rounds to come', async () => {
  const tournament = await newTournament(server, 1);
  const user = await newUser(server);
  await tournament.enter({ account: user.name }, user);
  await tournament.enter({ name: 'P3' });
  await tournament.pair();
  await server.delete(`/accounts/${user.name}`, ADMIN);
  expect(await tournament.results(1)).toEqual(['1-0']);
  expect(tournament.inWords(await tournament.pair())).toBe('P3-P1');
  expect((await tournament.read()).entrants[1].withdrawn).toBe(true);
});
