import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Time } from '../service/time';

/** Stamps each response and logs it. Headers, queries and bodies may hold secrets and stay out. */
export function stampAndLog(log: Logger, time: Time): RequestHandler {
  return (req, res, next) => {
    const requestId = randomUUID();
    res.setHeader('Request-Id', requestId);
    res.setHeader('Server-Time', time.now());
    if (log.isLevelEnabled('info')) {
      const { method, path } = req;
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
