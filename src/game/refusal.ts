export type RefusalCode =
  | 'malformed_json'
  | 'invalid_request'
  | 'token_required'
  | 'invalid_token'
  | 'origin_not_allowed'
  | 'not_permitted'
  | 'game_not_found'
  | 'not_found'
  | 'method_not_allowed'
  | 'game_over'
  | 'game_not_finished'
  | 'not_your_turn'
  | 'version_conflict'
  | 'action_not_allowed'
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
 * Why a request changed nothing. `message` names the cause and the way out, and `facts` are the
 * same for programs. The pure rooms return refusals; the service throws them.
 */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly facts: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }

  static ofField(path: string, message: string): Refusal {
    return new Refusal('invalid_request', `${path}: ${message}.`, { errors: [{ path, message }] });
  }
}

export const notAllowed = (message: string): Refusal => new Refusal('action_not_allowed', message);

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
