/** Sends a request until the server answers it, and turns a problem document into an error. */
import createClient from 'openapi-fetch';
import type { paths } from '../generated/api';
import { pause } from '../timers';
import { API_ADDRESS } from './address';
import { noteServerTime } from './server-time';
import { noteRevoked } from './session';
import type { Problem } from './types';

/** The Back button would otherwise bring old answers out of the browser's cache, with their old times. */
export const client = createClient<paths>({ baseUrl: API_ADDRESS, cache: 'no-store' });

/** Whichever call learns that the account's token has expired or been revoked signs the page out. */
client.use({
  async onResponse({ request, response }) {
    const token = request.headers.get('Authorization')?.split(' ')[1];
    if (!token || response.status !== 401) return;
    const body: unknown = await response.clone().json();
    if (isProblem(body) && body.code === 'invalid_token' && body.kind === 'account_token')
      noteRevoked(token);
  },
});

/** The server said no. The message is its `detail`. */
export class Refused extends Error {
  readonly code: string;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** No answer came from the server: either nothing came at all, or a proxy answered in its place. */
export class Unanswered extends Error {
  constructor(readonly blame: 'network' | 'gateway') {
    super(blame);
  }
}

export interface RetryPolicy {
  /** The waits between tries. */
  readonly pausesMs: readonly number[];
  readonly timeoutMs?: number;
}

/** For a read, which the visitor would rather see fail than wait for. */
export const RETRY_BRIEFLY: RetryPolicy = { pausesMs: [300, 1000], timeoutMs: 15_000 };
/** For a write with an idempotency key: long enough to outlast a restart. */
export const RETRY_THROUGH_RESTART: RetryPolicy = {
  pausesMs: [300, 700, 1000, ...Array<number>(20).fill(2000)],
  timeoutMs: 5000,
};
/** For a request that is not safe to repeat unasked. */
export const TRY_ONCE: RetryPolicy = { pausesMs: [], timeoutMs: 15_000 };
/** For work that is slow by nature. */
export const NO_RETRY: RetryPolicy = { pausesMs: [] };

export interface Reply<Data> {
  readonly data?: Data;
  readonly error?: unknown;
  readonly response: Response;
}

const isProblem = (body: unknown): body is Problem =>
  typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;

export async function request<Data>(
  signal: AbortSignal,
  { pausesMs, timeoutMs }: RetryPolicy,
  send: (signal: AbortSignal) => Promise<Reply<Data>>,
): Promise<Data> {
  for (let tries = 0; ; tries++) {
    try {
      const limits = timeoutMs ? [AbortSignal.timeout(timeoutMs)] : [];
      const sentAt = performance.now();
      const reply = await send(AbortSignal.any([signal, ...limits])).catch((error: unknown) => {
        signal.throwIfAborted();
        // A proxy's own page is not JSON.
        throw new Unanswered(error instanceof SyntaxError ? 'gateway' : 'network');
      });
      return read(reply, sentAt);
    } catch (error) {
      if (isFinal(error) || tries === pausesMs.length) throw error;
      await pause(pausesMs[tries], signal);
    }
  }
}

export const isRefusal = (error: unknown, code: Problem['code']): boolean =>
  error instanceof Refused && error.code === code;

/** Whether asking again would only get the same answer. */
export const isFinal = (error: unknown): boolean =>
  error instanceof Refused && !['unavailable', 'internal'].includes(error.code);

function read<Data>({ data, error, response }: Reply<Data>, sentAt: number): Data {
  const serverTime = Number(response.headers.get('Server-Time'));
  if (serverTime > 0) noteServerTime(serverTime, sentAt);
  if (data !== undefined || response.status === 204) return data as Data;
  throw isProblem(error) ? new Refused(error) : new Unanswered('gateway');
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a home network is reached. */
export const makeKey = (): string =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, '0'))
    .join('');
