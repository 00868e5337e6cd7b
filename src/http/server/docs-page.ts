/** Swagger UI, served from this host alone. */
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import express, { type RequestHandler } from 'express';

// Without `validatorUrl: null` the page would send the document's address to an outside service.
// Sorting by path puts `POST /games`, which a newcomer needs before any other route, at the top.
const START = `SwaggerUIBundle({ url: document.body.dataset.spec, dom_id: '#docs', validatorUrl: null, deepLinking: true, operationsSorter: 'alpha' });`;
const START_HASH = createHash('sha256').update(START).digest('base64');

export const DOCS_POLICY = `default-src 'self'; script-src 'self' 'sha256-${START_HASH}'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'`;

/** Addresses are relative to `root`, so the page works under a proxy's path prefix too. */
export const docsPage = (root: string): string => `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>gomoku-server API</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${root}docs/assets/swagger-ui.css">
  </head>
  <body data-spec="${root}openapi.yaml">
    <div id="docs"></div>
    <script src="${root}docs/assets/swagger-ui-bundle.js"></script>
    <script>${START}</script>
  </body>
</html>
`;

export const docsAssets = (): RequestHandler =>
  express.static(dirname(require.resolve('swagger-ui-dist/package.json')), {
    index: false,
    redirect: false,
  });
