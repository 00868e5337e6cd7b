import { expectProblem } from '../../support/client';
import { eventually } from '../../support/eventually';
import { useServer } from '../../support/server';

const server = useServer();
const BROWSER = { Accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };

test.each([{}, { Accept: '*/*' }, { Accept: 'application/json' }, { Accept: 'image/png' }])(
  'a client that sends %j gets an index, and its links work',
  async (headers) => {
    const { name, links } = await server.read('/', headers);
    expect(name).toBe('gomoku-server');
    for (const link of Object.values(links)) expect((await server.get(link)).status).toBe(200);
  },
);

test('a browser gets the page, under a policy that keeps it to this server', async () => {
  const { headers } = await server.get('/', BROWSER);
  expect(headers['content-type']).toBe('text/html; charset=utf-8');
  expect(headers.vary).toContain('Accept');
  expect(headers['content-security-policy']).toContain("connect-src 'self'");
  expect(headers['content-security-policy']).not.toContain('unsafe');
});

test('every file that the page names is served from here', async () => {
  const { text } = await server.get('/', BROWSER);
  const files = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, file]) => file);
  expect(files).toContain('assets/main.js');
  for (const file of files) expect((await server.get(`/${file}`)).status).toBe(200);
  expectProblem(await server.get('/assets/missing.js'), 404, 'not_found');
});

test('a shared link still opens with a stray query parameter', async () => {
  expect((await server.get('/?from=chat', BROWSER)).status).toBe(200);
});

describe('what the page needs of the API', () => {
  test('the catalogue says which rules have forbidden points', async () => {
    const { rules } = await server.read('/rules');
    expect(rules.filter((each) => each.hasForbiddenPoints)).toMatchObject([{ name: 'renju' }]);
  });

  test('a review can be polled for its progress', async () => {
    const { id } = await server.create({ moves: ['h8'] });
    await server.act(id, { type: 'resign', player: 'white' });
    const poll = () => server.get(`/games/${id}/review?wait=false`);
    expect(await poll()).toMatchObject({ status: 202, body: { progress: 0 } });
    const review = await server.read(`/games/${id}/review`);
    await eventually(async () => expect(await poll()).toMatchObject({ status: 200, body: review }));
  });
});
