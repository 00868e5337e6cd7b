import { Refused } from './request';
import type { Problem } from './types';

/** The refusal that the server would give, for a request that is not worth sending. */
export const ownRefusal = (
  status: number,
  code: Problem['code'],
  facts: Partial<Problem> = {},
): Refused => new Refused({ type: 'about:blank', title: '', detail: '', status, code, ...facts });
