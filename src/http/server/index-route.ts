/** `/`: the page for a browser, and directions for a program. */
import { z } from 'zod';
import { PAGE_POLICY, readPage } from './page';
import { route } from '../route';

const Index = z
  .object({
    name: z.string(),
    description: z.string(),
    links: z.object({
      games: z.string(),
      rules: z.string(),
      docs: z.string(),
      openapi: z.string(),
      health: z.string(),
    }),
  })
  .meta({ id: 'Index' });

const INDEX: z.infer<typeof Index> = {
  name: 'gomoku-server',
  description: 'POST /games starts a game. Open this address in a browser to play.',
  links: {
    games: '/games',
    rules: '/rules',
    docs: '/docs',
    openapi: '/openapi.yaml',
    health: '/health',
  },
};

export const INDEX_ROUTE = route(
  {
    name: 'getIndex',
    method: 'get',
    path: '/',
    tag: 'Server',
    credential: 'none',
    summary: 'Play in a browser, or find the other routes',
    description: 'Query parameters are ignored, since chat programs add their own to shared links.',
    query: z.object({}),
    answers: {
      200: {
        description: 'The page if `Accept` prefers HTML, and otherwise an index.',
        content: { 'application/json': Index, 'text/html': z.string() },
      },
    },
  },
  async ({ req, res }) => {
    if (req.accepts('json', 'html') !== 'html') return void res.json(INDEX);
    const page = await readPage();
    res.set({ 'Content-Security-Policy': PAGE_POLICY, 'Cache-Control': 'no-cache' }).send(page);
  },
);
