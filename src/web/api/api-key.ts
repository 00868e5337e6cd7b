/** The operator's `API_KEY`, for the calls that can need it. No other call carries it. An account's token stands in for it. */
import { savedApiKey, saveApiKey } from './memory';
import { Refused } from './request';
import { requestWith, type RequestWithSecret } from './secret-request';
import { bearer, session } from './session';

export const requestWithKey: RequestWithSecret = requestWith({
  name: 'key',
  headersWith: (key) => (session || !key ? bearer(session?.token) : { 'X-API-Key': key }),
  isWantedBy: (error) => error instanceof Refused && error.problem.kind === 'api_key',
  load: savedApiKey,
  save: saveApiKey,
});
