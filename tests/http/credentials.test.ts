/** Every route, with every kind of caller. The expectations are written out, so a route that changes its credential fails here. */
import { requestMethodsOf, ROUTE_METHODS } from '../../src/http/methods';
import { ROUTES } from '../../src/http/routes';
import { bearer } from '../support/client';
import { inlineSearches } from '../support/searches';
import { useServer } from '../support/server';

const [API_KEY, ADMIN_TOKEN] = ['the-api-key', 'the-admin-token'];
const server = useServer({ API_KEY, ADMIN_TOKEN });

const ONLY = {
  createGame: 'key holder',
  importGames: 'key holder',
  analyse: 'key holder',
  getHint: 'key holder',
  getReview: 'key holder',
  getReviewSvg: 'key holder',
  playMove: 'seat holder',
  act: 'seat holder',
  getSeat: 'seat holder',
  deleteGame: 'admin',
  getMetrics: 'admin',
};
const BODIES = {
  playMove: { move: 'a1' },
  act: { type: 'resign' },
  analyse: { timeMs: 1 },
  importGames: 'h8',
};

test.each(ROUTES.map((route) => [route.name, route]))(
  '%s admits the callers that it should',
  async (name, { method, path }) => {
    inlineSearches();
    const admitted = {};
    for (const caller of ['nobody', 'guesser', 'key holder', 'admin', 'seat holder']) {
      // Finished, so that streams end, and new each time, so that a review has to be started.
      const { id, tokens } = await server.create(
        { size: 5, access: 'tokens', moves: ['pass', 'pass'] },
        { 'X-API-Key': API_KEY },
      );
      const headers = {
        nobody: {},
        guesser: { 'X-API-Key': 'wrong', ...bearer('wrong') },
        'key holder': { 'X-API-Key': API_KEY },
        admin: bearer(ADMIN_TOKEN),
        'seat holder': bearer(tokens.player1),
      }[caller];
      const url =
        path.replace(':id', id).replace(':n', '0') + (name === 'followGames' ? `?ids=${id}` : '');
      const { status } = await server.request(method.toUpperCase(), url, BODIES[name], headers);
      expect(status).not.toBe(400);
      admitted[caller] = status !== 401;
    }
    const callers = Object.keys(admitted);
    expect(callers.filter((caller) => admitted[caller])).toEqual(
      ONLY[name] ? [ONLY[name]] : callers,
    );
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
