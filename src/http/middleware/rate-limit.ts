import type { Request, RequestHandler } from 'express';
import { type AugmentedRequest, ipKeyGenerator, rateLimit } from 'express-rate-limit';
import { Refusal } from '../../errors/refusal';

const MINUTE_MS = 60_000;

/** Some proxies forward `192.0.2.1:5000` or `[2001:db8::1]:5000`, with a new port for each connection. */
const withoutPort = (address: string): string =>
  address.replace(/^(?:\[(.*)\](?::\d+)?|([\d.]+):\d+)$/, '$1$2');

/**
 * Identifies a client by its IP address. For IPv6 the network is used, since one client has many
 * addresses.
 */
export const clientOf = (req: Request): string => ipKeyGenerator(withoutPort(req.ip ?? ''));

/** Limits each client's requests. Servers that share a database do not share their counts. */
export function limitRate(perMinute: number): RequestHandler {
  return rateLimit({
    windowMs: MINUTE_MS,
    limit: perMinute,
    keyGenerator: clientOf,
    legacyHeaders: false,
    validate: false,
    // A load balancer's checks must not take a busy server out of service.
    skip: (req) => req.url === '/health',
    handler(req, res, next) {
      const resetsAt =
        (req as AugmentedRequest).rateLimit.resetTime?.getTime() ?? Date.now() + MINUTE_MS;
      const seconds = Math.max(1, Math.ceil((resetsAt - Date.now()) / 1000));
      res.setHeader('Retry-After', seconds);
      next(
        new Refusal(
          'rate_limited',
          `This client has made over ${perMinute} requests in a minute. Wait ${seconds} s.`,
          { kind: 'requests', limit: perMinute },
        ),
      );
    },
  });
}
