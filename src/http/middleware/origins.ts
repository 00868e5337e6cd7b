import cors from 'cors';
import type { Request, RequestHandler } from 'express';
import { Refusal } from '../../errors/refusal';
import { requestMethodsOf, ROUTE_METHODS } from '../methods';
import { RESPONSE_HEADERS } from '../response-headers';

/** The pages on other origins that may call this server. */
export type Origins = 'loopback' | '*' | readonly string[];

const allowHeaders = cors({
  origin: true,
  methods: requestMethodsOf(ROUTE_METHODS),
  allowedHeaders: [
    'Accept',
    'Authorization',
    'Cache-Control',
    'Content-Type',
    'Idempotency-Key',
    'If-Match',
    'If-None-Match',
    'Last-Event-ID',
    'X-API-Key',
  ],
  exposedHeaders: Object.keys(RESPONSE_HEADERS),
  maxAge: 7200,
});

export const isLoopback = (host: string): boolean =>
  /^((.+\.)?localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/**
 * Adds CORS headers for allowed origins, and refuses writes from all others. Leaving out the
 * headers is not enough, because a browser sends a simple POST without a preflight request.
 */
export function checkOrigin(origins: Origins): RequestHandler {
  return (req, res, next) => {
    const { origin } = req.headers;
    res.setHeader('Vary', 'Origin, Accept');
    if (origin === undefined) return next();
    if (isAllowed(origin, origins, req)) return allowHeaders(req, res, next);
    if (req.method === 'GET' || req.method === 'HEAD') return next();
    throw new Refusal(
      'origin_not_allowed',
      `Pages on ${origin} may not write here. The operator can add it to CORS_ORIGINS.`,
    );
  };
}

function isAllowed(origin: string, origins: Origins, req: Request): boolean {
  if (origins === '*') return true;
  const url = URL.parse(origin);
  if (!url) return false;
  if (url.host === req.host?.toLowerCase()) return true;
  return origins === 'loopback' ? isLoopback(url.hostname) : origins.includes(origin);
}
