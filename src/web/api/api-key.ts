/** The operator's `API_KEY`, for the calls that can need it. No other call carries it. An account's token stands in for it. */
import { askForSecret } from '../secret-dialog';
import { t } from '../text/language';
import { savedApiKey, saveApiKey } from './memory';
import { type RetryPolicy, Refused, type Reply, request } from './request';
import { bearer, session } from './session';

const wantsKey = (error: unknown): boolean =>
  error instanceof Refused && error.problem.kind === 'api_key';

/** Asks the visitor for the key until the server takes it. If they cancel, the server's refusal is thrown. */
export async function requestWithKey<Data>(
  signal: AbortSignal,
  retryPolicy: RetryPolicy,
  send: (signal: AbortSignal, headers: Record<string, string>) => Promise<Reply<Data>>,
): Promise<Data> {
  for (let key = savedApiKey(); ;) {
    const headers = session || !key ? bearer(session?.token) : { 'X-API-Key': key };
    try {
      return await request(signal, retryPolicy, (signal) => send(signal, headers));
    } catch (error) {
      if (!wantsKey(error)) throw error;
      if (key === savedApiKey()) saveApiKey(null);
      key = await askForSecret(t.key, key !== null, signal);
      signal.throwIfAborted();
      if (key === null) throw error;
      saveApiKey(key);
    }
  }
}
