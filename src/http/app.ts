import express, { type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import { Refusal } from '../errors/refusal';
import { docsAssets } from './server/docs-page';
import { requestMethodsOf } from './methods';
import { checkOrigin, type Origins } from './middleware/origins';
import { pageAssets } from './server/page';
import { answerWithProblem } from './problems/answer';
import { limitRate } from './middleware/rate-limit';
import { logRequests } from './middleware/request-log';
import type { RouterContext, Route } from './route';
import { ROUTES } from './routes';

export interface AppOptions {
  readonly origins: Origins;
  /** A number of proxies, or their addresses, as Express's `trust proxy` takes them. */
  readonly trustProxy: number | readonly string[];
}

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
  },
  // Boards are made to be shown on other sites.
  crossOriginResourcePolicy: { policy: 'cross-origin' },
  // HSTS is left to the operator's proxy, which handles TLS and knows whether the whole domain has
  // it.
  strictTransportSecurity: false,
});

export function createApp(context: RouterContext, options: AppOptions, log: Logger): Express {
  const app = express();
  app.disable('x-powered-by').disable('etag').set('trust proxy', options.trustProxy);
  app.use(
    logRequests(log, context.service.time, context.metrics),
    securityHeaders,
    checkOrigin(options.origins),
  );
  if (context.requestsPerMinute > 0) app.use(limitRate(context.requestsPerMinute));
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    mount(
      app,
      path,
      ROUTES.filter((route) => route.path === path),
      context,
    );
  }
  app.use('/docs/assets', docsAssets());
  app.use('/assets', pageAssets());
  app.use((req) => {
    throw new Refusal('not_found', `There is no route ${req.path}. /docs lists the routes.`, {
      kind: 'route',
    });
  });
  return app.use(answerWithProblem(log, context.service.throttledLog));
}

function mount(app: Express, path: string, routes: readonly Route[], context: RouterContext): void {
  const mounted = app.route(path);
  for (const route of routes) {
    const serve: RequestHandler<Record<string, string>> = (req, res) =>
      route.serve(req, res, context);
    mounted[route.method](serve as RequestHandler);
  }
  const allowed = requestMethodsOf(routes.map(({ method }) => method)).join(', ');
  mounted.all((req, res) => {
    res.setHeader('Allow', allowed);
    if (req.method !== 'OPTIONS')
      throw new Refusal('method_not_allowed', `${path} takes ${allowed}, and not ${req.method}.`);
    res.status(204).end();
  });
}
