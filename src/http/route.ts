/** Routes are declared as data, from which both the router and the OpenAPI document are made. */
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { KeyedRequest } from '../service/games/idempotency';
import type { Service } from '../service/service';
import type { FloodBrake } from './accounts/flood-brake';
import { type CallerOf, type Credential, CREDENTIALS, type Secrets } from './credentials';
import { parseJson } from './json-body';
import type { RouteMethod } from './methods';
import type { OpenResponses } from './open-responses';
import type { ProblemCode } from './problems/answer';
import { bodyReader } from './read-body';
import { MAX_BODY_BYTES } from './request-limits';
import type { ResponseHeader } from './response-headers';
import type { Metrics } from './server/metrics';
import type { UploadSlots } from './upload-slots';
import { validate } from './validate';

/** What a handler can use. */
export interface Context {
  readonly service: Service;
  readonly openResponses: OpenResponses;
  readonly metrics: Metrics;
  readonly floodBrake: FloodBrake;
  /** Per client; 0 for no limit. */
  readonly requestsPerMinute: number;
}

/**
 * What the router needs in addition. Handlers are not given the secrets, so that credentials are
 * checked in one place.
 */
export interface RouterContext extends Context {
  readonly secrets: Secrets;
  readonly uploadSlots: UploadSlots;
}

/** A request whose parts have all been checked. */
export interface Call<Query = unknown, Body = unknown, Headers = unknown, Caller = unknown> {
  readonly req: Request<Record<string, string>>;
  readonly res: Response;
  readonly query: Query;
  readonly body: Body;
  readonly headers: Headers;
  readonly caller: Caller;
  /** Set if the request has an Idempotency-Key. */
  readonly keyed: KeyedRequest | undefined;
  /** When the request had been read whole, before its caller was checked. */
  readonly arrivedAt: number;
}

export interface Answer {
  readonly description: string;
  /** Schemas by media type. */
  readonly content?: Readonly<Record<string, z.ZodType>>;
  /** The response's headers, besides those that every response has. */
  readonly headers?: readonly ResponseHeader[];
}

export interface RouteSpec<
  Query = unknown,
  Body = unknown,
  Headers = unknown,
  Needs extends Credential = Credential,
> {
  readonly name: string;
  readonly method: RouteMethod;
  readonly path: string;
  readonly tag:
    | 'Playing'
    | 'Reading'
    | 'Records'
    | 'Analysis'
    | 'Explorer'
    | 'Accounts'
    | 'Ratings'
    | 'Studies'
    | 'Tournaments'
    | 'Server';
  readonly summary: string;
  readonly description?: string;
  readonly credential: Needs;
  readonly query?: z.ZodType<Query>;
  readonly body?: z.ZodType<Body>;
  /** The largest JSON body in bytes, for a route that needs more than the usual. */
  readonly bodyLimit?: number;
  /** If the body is a file and not JSON, the largest size allowed, in bytes. */
  readonly uploadLimit?: number;
  /** The request's headers, by their names in lower case. */
  readonly headers?: z.ZodType<Headers>;
  readonly answers: Readonly<Record<number, Answer>>;
  /** The route's error codes, besides those that any route can give. */
  readonly problems?: readonly ProblemCode[];
}

export interface Route extends RouteSpec {
  serve(req: Request<Record<string, string>>, res: Response, context: RouterContext): Promise<void>;
}

/** The standard writes an Idempotency-Key in quotes, and most clients leave them out. */
const unquoted = (key: string): string =>
  /^"(.+)"$/.exec(key)?.[1].replace(/\\(["\\])/g, '$1') ?? key;

const NO_QUERY = z.strictObject({});

export function route<Query, Body, Headers, Needs extends Credential>(
  spec: RouteSpec<Query, Body, Headers, Needs>,
  handle: (
    call: Call<Query, Body, Headers, CallerOf<Needs>>,
    context: Context,
  ) => Promise<void> | void,
): Route {
  const readBody = bodyReader(spec.uploadLimit ?? spec.bodyLimit ?? MAX_BODY_BYTES);
  const identify = (req: Request, { secrets, service }: RouterContext): unknown =>
    CREDENTIALS[spec.credential](req, secrets, service.identities);

  const serve: Route['serve'] = async (req, res, context) => {
    if (spec.body ?? spec.uploadLimit) await readBody(req, res);
    const query = validate<unknown>(spec.query ?? NO_QUERY, req.query, 'query') as Query;
    const headers = (spec.headers && validate(spec.headers, req.headers, 'header')) as Headers;
    const sent = spec.body && parseJson(req.body as Buffer | undefined, spec.body);
    const body = (spec.body && validate(spec.body, sent, 'body')) as Body;
    const arrivedAt = context.service.time.arrival();
    const caller = (await identify(req, context)) as CallerOf<Needs>;
    const key = req.headers['idempotency-key'];
    const keyed =
      typeof key === 'string' ? { key: unquoted(key), sentKey: key, body: sent } : undefined;
    await handle({ req, res, query, body, headers, caller, keyed, arrivedAt }, context);
  };

  const serveUpload: Route['serve'] = async (req, res, context) => {
    // Check the credential first, so that an unauthorised upload takes no slot and no memory.
    await identify(req, context);
    return context.uploadSlots.run(res, () => serve(req, res, context));
  };

  return { ...spec, serve: spec.uploadLimit ? serveUpload : serve };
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

/** Describes a response that is JSON, or lines for a terminal if the client asks for text. */
export const jsonOrText = (
  description: string,
  schema: z.ZodType,
  ...headers: ResponseHeader[]
): Answer => ({
  description,
  content: { 'application/json': schema, 'text/plain': z.string() },
  headers,
});

/**
 * Describes a response that holds a game: as JSON, or as a text board if the client asks for text.
 */
export const gameAnswer = (
  description: string,
  schema: z.ZodType,
  ...headers: ResponseHeader[]
): Answer => jsonOrText(description, schema, 'ETag', ...headers);
