import { INDEXING_MS } from '../../../src/service/search/indexing';
import {
  ADMIN,
  idsOf,
  newUsers,
  startedGame,
  startStaffedServer,
  useStaffedServer,
} from '../../support/accounts';
import { expectProblem } from '../../support/client';
import { withRows } from '../../support/rows';

const load = async (server, file, query = '', headers = {}) =>
  idsOf((await server.post(`/games/import${query}`, file, headers)).body.imported);
const find = async (server, query, headers = {}, path = '/games') =>
  idsOf((await server.read(`${path}?${encodeURI(query)}`, headers)).games);

/** The chore sets its timer again when it has finished. */
async function indexTexts(server) {
  await server.time.untilTimers(INDEXING_MS);
  server.time.advance(INDEXING_MS);
  await server.time.untilTimers(INDEXING_MS);
}

describe.each(['at once', 'after their texts are indexed'])('seven games, %s', (when) => {
  const server = useStaffedServer();

  beforeAll(async () => {
    await load(
      server,
      `(;CA[UTF-8]RO[a]PB[Zoë Müller]PW[Bo]EV[Coupe d’Été]DT[2019-03-05]RE[B+R];B[hh];W[hg];B[ig])
       (;RO[b]PB[Bo]PW[李小梅]EV[Coupe d’Été]DT[2019-03-04]RE[W+R];B[hh];W[ig];B[ii])
       (;RO[c]PB[ＡＮＮＡ]PW[100%]EV[Coupe d’Été II]DT[1996-05]GC[Lost on\ntime];B[hh])
       (;RO[d]PB[a_b]PW[it's \\\\];B[hh])`,
    );
    await server.create({ player1: { name: 'Joanna' }, info: { round: 'e' } });
    await server.create({ info: { round: 'f', playedAt: '2019-03-04T23:59:59Z' } });
    await server.create({ player1: { name: 'Bo' }, visibility: 'unlisted', info: { round: 'g' } });
    if (when !== 'at once') await indexTexts(server);
  });

  test.each([
    ['q=MULLER', 'a'],
    ['q=zoe\u0308 mü', 'a'],
    ['q=梅', 'b'],
    ['q=李梅', ''],
    ['q=anna', 'ec'],
    ['q=ｅｔｅ', 'cba'],
    ['q=on time', 'c'],
    ['q=%', 'c'],
    ['q=_', 'd'],
    ['q=z_e', ''],
    ["q='s \\", 'd'],
    ['q=muller bo', ''],
    ['q=muller\nbo', ''],
    ['q=mullerbo', ''],
    ['q=bo', 'ba'],
    ['event= Coupe  d’Été', 'ba'],
    ['event=coupe d’été', ''],
    ['event=Coupe', ''],
    ['openingName=D4', 'a'],
    ['openingName=i7', 'b'],
    ['q=coupe&winner=white&player=Bo&status=finished&rules=freestyle', 'b'],
    ['sort=played', 'eafbcd'],
    ['sort=played&q=a', 'ecd'],
    ['playedSince=2019-03-04&playedUntil=2019-03-04', 'fb'],
    ['playedSince=2019-03-05', 'ea'],
    ['playedUntil=2019-03-04T12:00:00Z', 'cb'],
    ['playedSince=2026-01-01&playedUntil=2026-01-01', 'e'],
    ['playedSince=1996&playedUntil=1996', 'c'],
    ['playedSince=1996-05&playedUntil=1996-05', 'c'],
    ['playedSince=1996-05-02&playedUntil=2019-02', ''],
    ['playedUntil=2019-03&sort=played', 'afbc'],
  ])('?%s gives "%s", whole, a game at a time and as an export', async (query, rounds) => {
    const roundsOf = (games) => games.map(({ info }) => info.round).join('');
    const path = `/games?${encodeURI(query)}`;
    const whole = await server.read(path);
    expect([roundsOf(whole.games), whole.nextCursor]).toEqual([rounds, null]);

    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await server.read(`${path}&limit=1${cursor && `&cursor=${cursor}`}`);
      paged.push(...page.games);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(whole.games);

    const { text } = await server.get(`/games/export?${encodeURI(query)}`);
    const lines = text.split('\n').filter(Boolean);
    expect(roundsOf(lines.map((line) => JSON.parse(line)))).toBe(rounds);
  });

  test('the admin finds unlisted games too', async () => {
    expect(await find(server, 'q=bo', ADMIN)).toHaveLength(3);
  });
});

describe('changing games', () => {
  const server = useStaffedServer();

  test.each([
    'q=',
    'q=%20',
    'q=%CC%88',
    'q=%00',
    'event=%00',
    'openingName=D14',
    'sort=oldest',
    'playedSince=spring',
    'playedUntil=2019-13',
    'playedUntil=2019-02-30',
    `cursor=${Buffer.from('1.1').toString('base64url')}&sort=played`,
    `cursor=${Buffer.from('p1.1').toString('base64url')}`,
  ])('?%s is refused by name', async (query) => {
    expectProblem(await server.get(`/games?${query}`), 400, 'invalid_request', {
      errors: [{ path: query.split('=')[0] }],
    });
  });

  test('a name is found once its player has joined', async () => {
    const { id } = await server.create({ player1: { name: 'Host' }, player2: { vacant: true } });
    await indexTexts(server);
    await server.post(`/games/${id}/join`, { name: 'Latecomer' });
    expect(await find(server, 'q=latec')).toEqual([id]);
    await indexTexts(server);
    expect([await find(server, 'q=latec'), await find(server, 'q=host')]).toEqual([[id], [id]]);
  });

  test("an opening's name follows the third move and its takeback", async () => {
    const { id } = await server.create({ takebacks: true, moves: ['h8'] });
    const found = async () => [
      await find(server, 'openingName=D4'),
      await find(server, 'openingName=D6'),
    ];
    await server.play(id, 'h9 i9');
    expect(await found()).toEqual([[id], []]);
    await server.act(id, { type: 'undo' });
    expect(await found()).toEqual([[], []]);
    await server.play(id, 'i8 a1');
    expect(await found()).toEqual([[], [id]]);
  });

  test('an account searches its own games, or its own imports, listed or not', async () => {
    const [mei, bo] = await newUsers(server, 2);
    const file = '(;EV[Club night]DT[2001-01-02];B[hh])(;EV[Open]DT[2001-01-01];B[hh])';
    const [club, open] = await load(server, file, '?visibility=unlisted', mei.as);
    await load(server, file, '', bo.as);
    await load(server, file);
    const { id } = await startedGame(server, mei, bo, { info: { event: 'Club final' } });
    const own = (query) => find(server, query, mei.as, '/account/games');
    expect(await own('imported=true')).toEqual([open, club]);
    expect(await own('imported=true&sort=played')).toEqual([club, open]);
    expect(await own('imported=true&q=club')).toEqual([club]);
    expect(await own('imported=true&myTurn=true')).toEqual([]);
    expect(await own('')).toEqual([id]);
    expect(await own(`q=${bo.name}`)).toEqual([id]);
    expect(await own('q=club&myTurn=true')).toEqual([id]);
  });
});

test('deleted games leave nothing in the index, and take nothing from the others', async () => {
  const server = await startStaffedServer();
  const [gone, kept] = await load(server, '(;PB[Mei]GC[secret];B[hh])(;PB[Mei];B[hh])');
  await indexTexts(server);
  await server.delete(`/games/${gone}`, ADMIN);
  expect([await find(server, 'q=mei'), await find(server, 'q=secret')]).toEqual([[kept], []]);
  await server.delete(`/games/${kept}`, ADMIN);
  const count = async (tx) => [await tx.gameSearch.count(), await tx.gramList.count()];
  expect(await withRows(server, count)).toEqual([0, 0]);
});
