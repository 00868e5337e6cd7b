import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import onHeaders from 'on-headers';
import type { Logger } from 'pino';
import { maskGameId } from '../../service/secrets';
import type { Time } from '../../service/time';
import type { Metrics } from '../server/metrics';

/** The status that nginx logs when a connection closes before any response is sent. */
const UNANSWERED = 499;

/**
 * Masks every long word of a path, since a mistyped URL can hold a game's id anywhere, even cut
 * short or escaped. No route's own words are this long.
 */
const maskPath = (path: string): string => path.replace(/[\w%-]{12,}/g, maskGameId);

/**
 * Gives each response a `Request-Id` and a `Server-Time`, and logs it. Headers, queries and bodies
 * are not logged, since they may hold secrets.
 */
export function logRequests(log: Logger, time: Time, metrics: Metrics): RequestHandler {
  return (req, res, next) => {
    const requestId = randomUUID();
    res.setHeader('Request-Id', requestId);
    // Clients set game clocks by this header, so it must be the time of the response, even after a
    // long wait.
    onHeaders(res, () => res.setHeader('Server-Time', time.now()));
    const { method, path } = req;
    const start = performance.now();
    res.on('close', () => {
      const ms = performance.now() - start;
      const status = res.headersSent ? res.statusCode : UNANSWERED;
      metrics.record(method, (req.route as { path: string } | undefined)?.path, status, ms);
      if (log.isLevelEnabled('info'))
        log.info(
          { requestId, method, path: maskPath(path), status, ms: Math.round(ms) },
          'request',
        );
    });
    next();
  };
}
