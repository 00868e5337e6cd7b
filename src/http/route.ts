/** A route as data. The router and the OpenAPI document are both made from these. */
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Retry } from '../service/receipts';
import type { Service } from '../service/service';
import type { ResponseHeader } from './response-headers';
import type { Guard } from './guard';
import { check, parseJson } from './input';
import type { Metrics } from './metrics';
import type { OpenResponses } from './open-responses';
import type { ProblemCode } from './problems';
import { unquoted } from './schemas/play';

export interface Context {
  readonly service: Service;
  readonly guard: Guard;
  readonly openResponses: OpenResponses;
  readonly metrics: Metrics;
  /** Per client; 0 for no limit. */
  readonly requestsPerMinute: number;
}

export interface Call<Query, Body, Headers> {
  readonly req: Request<Record<string, string>>;
  readonly res: Response;
  readonly query: Query;
  readonly body: Body;
  readonly headers: Headers;
  /** Set if the request has an Idempotency-Key. */
  readonly retry: Retry | undefined;
}

export interface Answer {
  readonly description: string;
  /** Schemas by media type. */
  readonly content?: Readonly<Record<string, z.ZodType>>;
  /** Besides those that every response has. */
  readonly headers?: readonly ResponseHeader[];
}

export interface RouteSpec<Query = unknown, Body = unknown, Headers = unknown> {
  readonly name: string;
  readonly method: 'get' | 'post' | 'delete';
  readonly path: string;
  readonly tag: 'Playing' | 'Reading' | 'Records' | 'Analysis' | 'Server';
  readonly summary: string;
  readonly description?: string;
  readonly credential?: 'seatToken' | 'apiKey' | 'adminToken';
  readonly query?: z.ZodType<Query>;
  readonly body?: z.ZodType<Body>;
  /** Set where the body is a file and not JSON: its most bytes. */
  readonly uploadLimit?: number;
  /** By their names in lower case. */
  readonly headers?: z.ZodType<Headers>;
  readonly answers: Readonly<Record<number, Answer>>;
  /** Besides those that any route can give. */
  readonly problems?: readonly ProblemCode[];
}

export interface Route extends RouteSpec {
  serve(
    req: Request<Record<string, string>>,
    res: Response,
    context: Context,
  ): Promise<void> | void;
}

const NO_QUERY = z.strictObject({});

export function route<Query, Body, Headers>(
  spec: RouteSpec<Query, Body, Headers>,
  handle: (call: Call<Query, Body, Headers>, context: Context) => Promise<void> | void,
): Route {
  return {
    ...spec,
    serve(req, res, context) {
      const query = check<unknown>(spec.query ?? NO_QUERY, req.query, 'query') as Query;
      const headers = (spec.headers && check(spec.headers, req.headers, 'header')) as Headers;
      const sent = spec.body && parseJson(req.body as Buffer | undefined, spec.body);
      const body = (spec.body && check(spec.body, sent, 'body')) as Body;
      const key = req.headers['idempotency-key'];
      const retry =
        typeof key === 'string' ? { key: unquoted(key), sentKey: key, body: sent } : undefined;
      return handle({ req, res, query, body, headers, retry }, context);
    },
  };
}

export const json = (
  description: string,
  schema: z.ZodType,
  ...headers: ResponseHeader[]
): Answer => ({
  description,
  content: { 'application/json': schema },
  headers,
});

export const text = (
  description: string,
  mediaType: string,
  ...headers: ResponseHeader[]
): Answer => ({
  description,
  content: { [mediaType]: z.string() },
  headers,
});

/** A game, which is sent as the text board to those who ask for that. */
export const gameAnswer = (
  description: string,
  schema: z.ZodType,
  ...headers: ResponseHeader[]
): Answer => ({
  description,
  content: { 'application/json': schema, 'text/plain': z.string() },
  headers: ['ETag', ...headers],
});
