import express, { type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import { Refusal } from '../game/refusal';
import { MAX_IMPORTS_AT_ONCE } from '../service/archive';
import { docsAssets } from './docs-page';
import { MAX_BODY_BYTES } from './input';
import { checkOrigin, type Origins } from './origins';
import { pageAssets } from './page';
import { answerWithProblem } from './problems';
import { limitRate } from './rate-limit';
import { stampAndLog } from './request-log';
import type { Context, Route } from './route';
import { ROUTES } from './routes';
import { limitUploads } from './upload-limit';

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
  // TLS ends at the operator's proxy, which knows whether its whole domain can promise it.
  strictTransportSecurity: false,
});

export function createApp(context: Context, options: AppOptions, log: Logger): Express {
  const app = express();
  app.disable('x-powered-by').disable('etag').set('trust proxy', options.trustProxy);
  app.use(
    stampAndLog(log, context.service.time, context.metrics),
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
  return app.use(answerWithProblem(log, context.service.warnings));
}

function mount(app: Express, path: string, routes: readonly Route[], context: Context): void {
  const mounted = app.route(path);
  // A stranger's upload is refused before it is held in memory.
  const checkKey: RequestHandler = (req, _res, next) => {
    context.guard.requireApiKey(req);
    next();
  };
  for (const route of routes) {
    // Any Content-Type is read, because `curl -d` sends JSON as a form.
    const readBody = route.body ? [express.raw({ type: () => true, limit: MAX_BODY_BYTES })] : [];
    const readUpload = route.uploadLimit
      ? [
          checkKey,
          limitUploads(MAX_IMPORTS_AT_ONCE),
          express.raw({ type: () => true, limit: route.uploadLimit }),
        ]
      : [];
    const serve: RequestHandler<Record<string, string>> = (req, res) =>
      route.serve(req, res, context);
    mounted[route.method](...readBody, ...readUpload, serve as RequestHandler);
  }
  const allowed = routes
    .flatMap(({ method }) => (method === 'get' ? ['GET', 'HEAD'] : method.toUpperCase()))
    .join(', ');
  mounted.all((req, res) => {
    res.setHeader('Allow', allowed);
    if (req.method !== 'OPTIONS')
      throw new Refusal('method_not_allowed', `${path} takes ${allowed}, and not ${req.method}.`);
    res.status(204).end();
  });
}
