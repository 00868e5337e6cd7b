/** Every error, from any layer, as an RFC 9457 problem document. */
import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ErrorRequestHandler } from 'express';
import type { Logger } from 'pino';
import { type Facts, FailedPrecondition, Refusal, type RefusalCode } from '../../errors/refusal';
import type { Kind } from '../../errors/kinds';
import type { ThrottledLog } from '../../service/throttled-log';

export type ProblemCode = RefusalCode | 'internal';

export const PROBLEM_TYPE = 'application/problem+json';

export const STATUS_OF: Readonly<Record<ProblemCode, number>> = {
  malformed_json: 400,
  invalid_request: 400,
  token_required: 401,
  invalid_token: 401,
  invalid_credentials: 401,
  origin_not_allowed: 403,
  not_permitted: 403,
  game_not_found: 404,
  account_not_found: 404,
  study_not_found: 404,
  node_not_found: 404,
  puzzle_not_found: 404,
  tournament_not_found: 404,
  not_found: 404,
  method_not_allowed: 405,
  game_over: 409,
  game_not_finished: 409,
  not_your_turn: 409,
  version_conflict: 409,
  action_not_allowed: 409,
  username_taken: 409,
  round_not_finished: 409,
  no_pairing: 409,
  payload_too_large: 413,
  out_of_bounds: 422,
  occupied: 422,
  forbidden_move: 422,
  outside_zone: 422,
  symmetric_offer: 422,
  idempotency_key_reused: 422,
  unreadable_record: 422,
  unrepresentable: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
};

interface Cause {
  readonly code: ProblemCode;
  readonly message: string;
  readonly facts: Facts & { readonly requestId?: unknown };
}

/** The causes for which HTTP has a more exact status than their code's. */
const STATUS_OF_KIND: Readonly<Partial<Record<Kind, number>>> = {
  too_slow: 408,
  content_encoding: 415,
  headers: 431,
};

function statusOf(cause: Cause): number {
  if (cause instanceof FailedPrecondition) return 412;
  return (cause.facts.kind && STATUS_OF_KIND[cause.facts.kind]) ?? STATUS_OF[cause.code];
}

function makeProblem({ code, message, facts }: Cause, status: number): object {
  const title = code.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  return {
    type: `urn:gomoku-server:problem:${code}`,
    title,
    status,
    detail: message,
    code,
    ...facts,
  };
}

export function answerWithProblem(log: Logger, throttledLog: ThrottledLog): ErrorRequestHandler {
  return (error: unknown, _req, res, _next) => {
    const requestId = res.getHeader('Request-Id');
    const cause: Cause = asRefusal(error) ?? {
      code: 'internal',
      message: `The server failed. Its log has the cause under request id ${String(requestId)}.`,
      facts: { requestId },
    };

    const status = statusOf(cause);
    if (status === 500) log.error({ err: error, requestId }, 'request failed');
    // A 503 without a cause, such as overload, has no stack trace worth the cost of logging.
    else if (status === 503 && !(error as Error).cause)
      throttledLog.warn({ requestId }, cause.message);
    else if (status === 503) throttledLog.warn({ err: error, requestId }, cause.message, 'error');
    if (res.headersSent) {
      res.destroy();
      return;
    }
    for (const header of ['ETag', 'Location', 'Content-Disposition']) res.removeHeader(header);
    if (status === 401) res.setHeader('WWW-Authenticate', 'Bearer');
    if ((status === 429 || status === 503) && !res.hasHeader('Retry-After'))
      res.setHeader('Retry-After', cause.facts.retryAfter ?? 1);
    res.status(status).type(PROBLEM_TYPE).json(makeProblem(cause, status));
  };
}

/** Express and its helpers mark the caller's faults with a 4xx `status`. */
function asRefusal(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  const { status, message, limit } = (error ?? {}) as {
    status?: number;
    message?: string;
    limit?: number;
  };
  if (status === 413)
    return new Refusal(
      'payload_too_large',
      `The body is over this route's limit of ${limit} bytes.`,
      { kind: 'body', limit },
    );
  if (status === 415)
    return Refusal.ofField('content-encoding', 'expected gzip, deflate, br or none', {
      kind: 'content_encoding',
    });
  if (status === undefined || status < 400 || status >= 500) return null;
  return Refusal.ofField('request', `it cannot be read (${message})`, { kind: 'undecodable' });
}

/** Answers what Node's HTTP parser refused before it became a request. */
export function answerBrokenHttp(error: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable || error.code === 'ECONNRESET') {
    socket.destroy();
    return;
  }
  const refusal = describeBrokenHttp(error);
  const status = statusOf(refusal);
  const body = JSON.stringify(makeProblem(refusal, status));
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    `Server-Time: ${Date.now()}`,
    'Connection: close',
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

function describeBrokenHttp({ code, message }: NodeJS.ErrnoException): Refusal {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const detail = `The URL and headers are over ${maxHeaderSize} bytes. Send less, such as fewer cookies.`;
    return new Refusal('payload_too_large', detail, { kind: 'headers', limit: maxHeaderSize });
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return Refusal.ofField('request', 'it did not arrive whole in time', { kind: 'too_slow' });
  return Refusal.ofField('request', `it is not valid HTTP; percent-encode the URL (${message})`, {
    kind: 'not_http',
  });
}
