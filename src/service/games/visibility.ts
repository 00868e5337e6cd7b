/** What the operator's settings mean for new games, imports and accounts. */
import type { Settings } from '../../game/settings';

export interface ServerPolicy {
  readonly requireTokens: boolean;
  readonly allowsSignUp: boolean;
  readonly limitsRates: boolean;
  /** Whether strangers can reach this server, and so play any open game that it lists. */
  readonly isReachableByOthers: boolean;
}

export const defaultVisibility = (
  policy: ServerPolicy,
  access: Settings['access'],
): Settings['visibility'] =>
  policy.isReachableByOthers && access === 'open' ? 'unlisted' : 'public';
