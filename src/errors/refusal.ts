import type { Kind, KindOf } from './kinds';

export type RefusalCode =
  | 'malformed_json'
  | 'invalid_request'
  | 'token_required'
  | 'invalid_token'
  | 'invalid_credentials'
  | 'origin_not_allowed'
  | 'not_permitted'
  | 'game_not_found'
  | 'account_not_found'
  | 'study_not_found'
  | 'node_not_found'
  | 'puzzle_not_found'
  | 'tournament_not_found'
  | 'not_found'
  | 'method_not_allowed'
  | 'game_over'
  | 'game_not_finished'
  | 'not_your_turn'
  | 'version_conflict'
  | 'action_not_allowed'
  | 'username_taken'
  | 'round_not_finished'
  | 'no_pairing'
  | 'payload_too_large'
  | 'out_of_bounds'
  | 'occupied'
  | 'forbidden_move'
  | 'outside_zone'
  | 'symmetric_offer'
  | 'idempotency_key_reused'
  | 'unreadable_record'
  | 'unrepresentable'
  | 'rate_limited'
  | 'unavailable';

/**
 * The details in a refusal's message, as values that a program can read. The `Problem` schema
 * describes each one for clients.
 */
export interface Facts {
  readonly kind?: Kind;
  readonly gameId?: string;
  readonly point?: string;
  readonly points?: readonly string[];
  readonly row?: number;
  readonly col?: number;
  readonly player?: string;
  readonly color?: string;
  readonly reason?: string;
  readonly zone?: object;
  readonly turn?: object;
  readonly result?: object;
  readonly version?: number;
  readonly size?: number;
  readonly count?: number;
  readonly limit?: number;
  readonly retryAfter?: number;
  readonly moveNumber?: number;
  readonly eventNumber?: number;
  readonly lineNumber?: number;
  readonly text?: string;
  readonly format?: string;
  readonly errors?: readonly { readonly path: string; readonly message: string }[];
  readonly failed?: readonly object[];
}

/**
 * An expected failure of a request. `message` tells a person the cause and what to do, and `facts`
 * tell a program the same. Pure code returns a refusal as a value, and the service throws it.
 */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly facts: Facts = {},
  ) {
    super(message);
  }

  static ofField(path: string, message: string, facts: Facts = {}): Refusal {
    return new Refusal('invalid_request', `${path}: ${message}.`, {
      kind: 'invalid_field',
      errors: [{ path, message }],
      ...facts,
    });
  }

  /**
   * A copy of this refusal with another message, and with any further facts that the message
   * mentions.
   */
  reworded(message: string, facts: Facts = {}): Refusal {
    return new Refusal(this.code, message, { ...this.facts, ...facts });
  }
}

/** A conflict with `If-Match`, which HTTP tells apart from one with `expectedVersion`. */
export class FailedPrecondition extends Refusal {}

export const notAllowed = (
  kind: KindOf<'action_not_allowed'>,
  message: string,
  facts: Facts = {},
): Refusal => new Refusal('action_not_allowed', message, { kind, ...facts });

/** A queue is full. `what` names the things in it, as in "imports are running". */
export const overloaded = (what: string, limit: number): Refusal =>
  new Refusal('unavailable', `Too many ${what}. Try again shortly.`, { kind: 'overloaded', limit });

export const stopping = (): Refusal =>
  new Refusal('unavailable', 'The server is stopping. Try again shortly.', { kind: 'stopping' });

export const isRefusal = (error: unknown, code: RefusalCode): error is Refusal =>
  error instanceof Refusal && error.code === code;

export function orThrow<T>(outcome: T | Refusal): T {
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}

/** The inverse of `orThrow`. Other errors pass through. */
export function orRefusal<T>(run: () => T): T | Refusal {
  try {
    return run();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
