import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import onHeaders from 'on-headers';
import type { Logger } from 'pino';
import type { Time } from '../service/time';

/** Stamps each response and logs it. Headers, queries and bodies may hold secrets and stay out. */
export function stampAndLog(log: Logger, time: Time): RequestHandler {
  return (req, res, next) => {
    const requestId = randomUUID();
    res.setHeader('Request-Id', requestId);
    // Clients tick clocks by this, so a long poll must be stamped when it answers.
    onHeaders(res, () => res.setHeader('Server-Time', time.now()));
    if (log.isLevelEnabled('info')) {
      const { method } = req;
      // An open game's id lets anyone play it, so the log keeps only enough to find it by.
      const path = req.path.replace(/^(\/games\/[\w-]{6})[\w-]{10}/i, '$1…');
      const start = performance.now();
      res.once('close', () => {
        log.info(
          {
            requestId,
            method,
            path,
            status: res.statusCode,
            ms: Math.round(performance.now() - start),
          },
          'request',
        );
      });
    }
    next();
  };
}
