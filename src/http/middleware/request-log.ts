import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import onHeaders from 'on-headers';
import type { Logger } from 'pino';
import { maskGameId } from '../../service/secrets';
import type { Time } from '../../service/time';
import type { Metrics } from '../server/metrics';

/** As nginx has it: the connection closed before any answer. */
const UNANSWERED = 499;

/** A mistyped address can hold an id anywhere, and cut short or escaped. No route has a word this long. */
const maskPath = (path: string): string => path.replace(/[\w%-]{12,}/g, maskGameId);

/** Stamps each response and logs it. Headers, queries and bodies may hold secrets and stay out. */
export function stampAndLog(log: Logger, time: Time, metrics: Metrics): RequestHandler {
  return (req, res, next) => {
    const requestId = randomUUID();
    res.setHeader('Request-Id', requestId);
    // Clients tick clocks by this, so a long poll must be stamped when it answers.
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
