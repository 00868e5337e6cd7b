/** Every route, with every kind of caller. The expectations are written out, so a route that changes its credential fails here. */
import { requestMethodsOf, ROUTE_METHODS } from '../../src/http/methods';
import { ROUTES } from '../../src/http/routes';
import { ADMIN_TOKEN, newUser, PASSWORD } from '../support/accounts';
import { bearer } from '../support/client';
import { inlineSearches } from '../support/searches';
import { useServer } from '../support/server';

const API_KEY = 'the-api-key';
const server = useServer({ API_KEY, ADMIN_TOKEN });

const CALLERS = ['nobody', 'guesser', 'key holder', 'admin', 'seat holder', 'account', 'revoked'];
const admitting = (callers, names) => names.split(' ').map((name) => [name, callers]);
const ONLY = Object.fromEntries([
  ...admitting(
    ['key holder', 'account'],
    'importGames analyse getHint getReview getReviewSvg listGamePuzzles',
  ),
  ...admitting(
    ['key holder', 'admin', 'account'],
    'createGame createStudy importStudies createTournament',
  ),
  ...admitting(['key holder', 'admin'], 'createAccount'),
  ...admitting(['seat holder', 'account'], 'playMove act getSeat rematch'),
  ...admitting(
    CALLERS.slice(0, -1),
    'joinGame explore listExplorerGames getNextPuzzle attemptPuzzle listStudies listTournaments',
  ),
  // The study or tournament is another's, so the account is recognised and then gets 403.
  ...admitting(
    ['admin', 'account'],
    'editTournament deleteTournament addEntrant getOwnEntrant editEntrant removeEntrant replaceEntrantToken pairRound takeBackRound setResult',
  ),
  ...admitting(['admin', 'account'], 'editStudy deleteStudy putStudyNode deleteStudyNode'),
  ...admitting(['admin'], 'deleteGame getMetrics resetPassword deleteAccount issueToken'),
  ...admitting(
    ['account'],
    'findOpponent getOwnAccount changePassword deleteOwnAccount listTokens revokeToken listOwnGames exportOwnGames followOwnGames',
  ),
]);
const BODIES = {
  playMove: { move: 'a1' },
  act: { type: 'resign' },
  analyse: { timeMs: 1 },
  importGames: 'h8',
  importStudies: '(;B[hh])',
  createTournament: { name: 'Cup' },
  addEntrant: { name: 'Mei' },
  setResult: { result: '1-0' },
  createStudy: { title: 'Notes' },
  createAccount: { username: 'Mei', password: PASSWORD },
  signIn: { username: 'Nobody', password: PASSWORD },
  changePassword: { current: PASSWORD, password: PASSWORD },
  resetPassword: { password: PASSWORD },
};

test.each(ROUTES.map((route) => [route.name, route]))(
  '%s admits the callers that it should',
  async (name, { method, path }) => {
    inlineSearches();
    const admitted = [];
    const user = await newUser(server);
    for (const caller of CALLERS) {
      // Finished, so that streams end, and new each time, so that a review has to be started.
      const { id, tokens } = await server.create(
        { size: 5, access: 'tokens', moves: ['pass', 'pass'] },
        { 'X-API-Key': API_KEY },
      );
      const [, collection] = /^(\/studies|\/tournaments)\/:id/.exec(path) ?? [];
      const fields = collection === '/studies' ? { title: 'Notes', gameId: id } : { name: 'Cup' };
      const made = collection && (await server.post(collection, fields, bearer(ADMIN_TOKEN))).body;
      if (caller === 'revoked') await server.delete('/account/tokens/current', user.as);
      const headers = {
        nobody: {},
        guesser: { 'X-API-Key': 'wrong', ...bearer('wrong') },
        'key holder': { 'X-API-Key': API_KEY },
        admin: bearer(ADMIN_TOKEN),
        'seat holder': bearer(tokens.player1),
        account: user.as,
        revoked: user.as,
      }[caller];
      const url =
        path.replace(':id', made ? made.id : id).replace(/:\w+/g, '0') +
        ({ followGames: `?ids=${id}`, deleteStudyNode: '?moves=pass' }[name] ?? '');
      const verb = ['followOwnGames', 'followTournament'].includes(name)
        ? 'HEAD'
        : method.toUpperCase();
      const { status, body } = await server.request(verb, url, BODIES[name], headers);
      expect(status).not.toBe(400);
      if (status !== 401 || body?.code === 'invalid_credentials') admitted.push(caller);
    }
    expect(admitted).toEqual(ONLY[name] ?? CALLERS);
  },
);

test('CORS and the metrics know every method that a route may have', async () => {
  const methods = requestMethodsOf(ROUTE_METHODS);
  const preflight = { Origin: 'http://localhost:5173', 'Access-Control-Request-Method': 'PUT' };
  const { headers } = await server.request('OPTIONS', '/games', undefined, preflight);
  expect(headers['access-control-allow-methods'].split(',')).toEqual(methods);
  for (const method of methods) await server.request(method, '/nowhere');
  const { text } = await server.get('/metrics', bearer(ADMIN_TOKEN));
  for (const method of methods) expect(text).toContain(`method="${method}",route="other"`);
});
