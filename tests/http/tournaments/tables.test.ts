import { checkSchema, schemaNamed } from '../../support/contract';
import { expectProblem } from '../../support/client';
import { useServer } from '../../support/server';
import { newTournament } from '../../support/tournaments';

const server = useServer();

async function nextMessage(stream) {
  const message = JSON.parse(/^data: (.*)$/m.exec(await stream.nextFrame())[1]);
  checkSchema(schemaNamed('TournamentStreamMessage'), message, "A tournament's stream message");
  return message;
}

test('the stream gives the state at once and after each change, until the tournament is deleted', async () => {
  const tournament = await newTournament(server, 2, { rounds: 1 });
  const stream = await server.stream(`${tournament.path}/events`);
  expect(await nextMessage(stream)).toEqual({
    tournament: await tournament.read(),
    round: null,
    ...(await tournament.read('/standings')),
    serverTime: server.time.now(),
  });
  const round = await tournament.pair();
  expect((await nextMessage(stream)).round).toEqual(round);
  await tournament.resign(round.boards[0], 'player1');
  expect(await nextMessage(stream)).toMatchObject({
    tournament: { status: 'finished' },
    standings: [{ name: 'P2', points: 1 }, { name: 'P1' }],
  });
  await tournament.put(1, 1, { result: '1-0' });
  expect((await nextMessage(stream)).standings[0].name).toBe('P1');
  await tournament.send('DELETE', '');
  expect(await stream.nextFrame()).toBe(`event: deleted\ndata: {"id":"${tournament.id}"}`);
  expect(await stream.nextFrame()).toBeNull();
  expectProblem(await server.get(`${tournament.path}/events`), 404, 'tournament_not_found');
});

test('a stream of pairings tells of rounds and of the end, and not of each result', async () => {
  const tournament = await newTournament(server, 4, { rounds: 1 });
  const stream = await server.stream(`${tournament.path}/events?only=pairings`);
  async function next() {
    const [, data] = /^event: pairings\nid: \d+\ndata: (.*)$/.exec(await stream.nextFrame());
    checkSchema(schemaNamed('PairingsMessage'), JSON.parse(data), 'A message of pairings');
    return JSON.parse(data);
  }
  const serverTime = server.time.now();
  expect(await next()).toEqual({ tournament: await tournament.read(), round: null, serverTime });
  await tournament.enter({ name: 'P5' });
  const early = await tournament.pair();
  expect((await next()).round).toEqual(early);
  await tournament.send('DELETE', '/rounds/1');
  expect((await next()).round).toBeNull();
  const round = await tournament.pair();
  expect((await next()).round).toEqual(round);
  await tournament.finish(round);
  expect((await next()).tournament.status).toBe('finished');
  await tournament.send('DELETE', '');
  expect(await stream.nextFrame()).toContain('event: deleted');
  expect(await stream.nextFrame()).toBeNull();
});

test("a large tournament's stream skips to the latest state after a rest", async () => {
  const tournament = await newTournament(server, 34, { venue: 'board', system: 'round_robin' });
  for (const { id } of tournament.entrants)
    await tournament.send('PATCH', `/entrants/${id}`, { withdrawn: true });
  for (let number = 1; number <= 30; number++) await tournament.pair();
  const stream = await server.stream(`${tournament.path}/events`);
  expect((await nextMessage(stream)).round.number).toBe(30);
  for (const number of [31, 32]) await tournament.pair({ number });
  server.time.advance(200);
  expect((await nextMessage(stream)).round.number).toBe(32);
});

test('the cross table keeps Chinese names, and no cell starts a formula or reads as a date', async () => {
  const tournament = await newTournament(server, 0, {
    venue: 'board',
    tieBreaks: ['buchholz', 'wins'],
  });
  for (const name of ['曹冬', ' =1+1', '@SUM(A1)', '＋1\u001b[2J', 'Li, "Bo"\n-1'])
    await tournament.enter({ name, rating: name === '曹冬' ? 2400 : undefined });
  await tournament.pair();
  await tournament.put(1, 1, { result: '1/2-1/2' });
  await tournament.put(1, 2, { result: '-+' });
  await tournament.pair({ absent: [tournament.entrants[3].id] });
  const { headers, text } = await server.get(`${tournament.path}/export`);
  expect(headers).toMatchObject({
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename=gomoku-tournament-${tournament.id}.csv`,
  });
  expect(text.split('\r\n')).toEqual([
    '\uFEFF"Rank","Seed","Name","Rating","Round 1","Round 2","Points","Buchholz","Wins"',
    `1,2,"'=1+1",,"1F v 4 (2nd)","? v 1 (1st)",1,1,0`,
    `1,5,"Li, ""Bo"" -1",,"bye","? v 3 (2nd)",1,1,0`,
    `3,1,"曹冬",2400,"0.5 v 3 (1st)","? v 2 (2nd)",0.5,0.5,0`,
    `3,3,"'@SUM(A1)",,"0.5 v 1 (2nd)","? v 5 (1st)",0.5,0.5,0`,
    `5,4,"'＋1\uFFFD[2J",,"0F v 2 (1st)",,0,0,0`,
    '',
  ]);
});

test('a spreadsheet that splits the cross table at semicolons finds no formula either', async () => {
  const tournament = await newTournament(server, 0, { tieBreaks: [] });
  await tournament.enter({ name: 'a;=1+1; "@b"; c' });
  const { text } = await server.get(`${tournament.path}/export`);
  expect(text.split('\r\n')[1]).toBe(`1,1,"a;'=1+1;' ""@b""; c",,0`);
});

async function reimported(tournament, format) {
  const { text } = await server.get(`${tournament.path}/export?format=${format}`);
  const { imported } = (await server.post('/games/import', text)).body;
  const games = await Promise.all(imported.map(({ id }) => server.game(id)));
  return games.map(({ info, players: { player1, player2 }, moveCount }) =>
    [info.event, info.round, player1.name, player2.name, moveCount].join(),
  );
}

test.each(['sgf', 'rif'])(
  'the %s holds every game, with the names as corrected',
  async (format) => {
    const tournament = await newTournament(server, 3);
    const round = await tournament.pair();
    await server.play(round.boards[0].gameId, 'h8', tournament.entrants[0].as);
    await tournament.finish(round);
    await tournament.finish(await tournament.pair(), '+-');
    await tournament.send('PATCH', `/entrants/${tournament.entrants[0].id}`, { name: '梅 <]>' });
    await tournament.send('PATCH', '', { name: 'Cup' });
    expect(await reimported(tournament, format)).toEqual([
      'Cup,1,梅 <]>,P2,1',
      'Cup,2,P3,梅 <]>,0',
    ]);
  },
);

test('an attached record keeps its names, and gets the entrants if it has none', async () => {
  const tournament = await newTournament(server, 6, { venue: 'board' });
  await tournament.pair();
  for (const [index, names] of ['PB[Mei]PW[Ren]', ''].entries()) {
    const record = `(;GM[4]SZ[15]${names};B[hh];W[aa])`;
    const [{ id }] = (await server.post('/games/import?rules=standard', record)).body.imported;
    await tournament.put(1, index + 1, { gameId: id });
  }
  expect(await reimported(tournament, 'sgf')).toEqual([
    'Club night,1,Mei,Ren,2',
    'Club night,1,P5,P2,2',
  ]);
});

test('a nameless record gets no names where the players may have swapped', async () => {
  const tournament = await newTournament(server, 6, { venue: 'board', game: { opening: 'swap' } });
  await tournament.pair();
  for (const [index, ending] of ['B+R', 'W+R', '0'].entries()) {
    const record = `(;GM[4]SZ[15]RE[${ending}];B[hh];W[b${'abc'[index]}])`;
    const [{ id }] = (await server.post('/games/import?rules=standard', record)).body.imported;
    await tournament.put(1, index + 1, { gameId: id, result: '1-0' });
  }
  expect(await reimported(tournament, 'sgf')).toEqual([
    'Club night,1,P1,P4,2',
    'Club night,1,,,2',
    'Club night,1,,,2',
  ]);
});
