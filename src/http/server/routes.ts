import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { DOCS_POLICY, docsPage } from './docs-page';
import { json, route, text } from '../route';
import { CATALOGUE_ROUTE } from './catalogue-route';
import { INDEX_ROUTE } from './index-route';

const SERVER = { method: 'get', tag: 'Server', credential: 'none' } as const;
const SPEC_FILE = join(__dirname, '../../../openapi.yaml');

export const SERVER_ROUTES = [
  INDEX_ROUTE,
  CATALOGUE_ROUTE,

  route(
    {
      ...SERVER,
      name: 'getHealth',
      path: '/health',
      summary: 'Check the server and its database',
      description: 'Gives 503 while the database cannot be read, or writes to it fail.',
      answers: { 200: json('Both work.', z.object({ status: z.literal('ok') })) },
    },
    async ({ res }, { service }) => {
      await service.checkHealth();
      res.json({ status: 'ok' });
    },
  ),

  route(
    {
      ...SERVER,
      name: 'getMetrics',
      path: '/metrics',
      summary: 'Read the figures for Prometheus',
      credential: 'adminTokenIfSet',
      answers: { 200: text("This process's figures.", 'text/plain') },
    },
    async ({ res }, { metrics }) => {
      res.type('text/plain; version=0.0.4').send(await metrics.read());
    },
  ),

  route(
    {
      ...SERVER,
      name: 'getSpec',
      path: '/openapi.yaml',
      summary: 'Read this document',
      answers: { 200: text('OpenAPI 3.1.', 'application/yaml') },
    },
    async ({ res }) => {
      res.type('application/yaml').send(await readFile(SPEC_FILE, 'utf8'));
    },
  ),

  route(
    {
      ...SERVER,
      name: 'getDocs',
      path: '/docs',
      summary: 'Browse and try this API',
      query: z.object({}),
      answers: { 200: text('A page.', 'text/html') },
    },
    ({ req, res }) => {
      res
        .set('Content-Security-Policy', DOCS_POLICY)
        .send(docsPage(req.path.endsWith('/') ? '../' : ''));
    },
  ),
];
