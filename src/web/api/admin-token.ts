/** The operator's `ADMIN_TOKEN`. It can delete anything on the server, so the page asks each time and never stores it. */
import { askForSecret } from '../secret-dialog';
import { t } from '../text/language';
import { isRefusal, type Reply, request, type RetryPolicy } from './request';
import { bearer } from './session';

/** A server with an `API_KEY` asks for that instead, for which the admin token stands in. */
const wantsToken = (error: unknown): boolean =>
  isRefusal(error, 'token_required') || isRefusal(error, 'invalid_token');

/**
 * Asks the visitor for the token until the server takes it. If they cancel, the server's refusal is
 * thrown. The first try has no token, so that a server without one can say so before anyone types.
 */
export async function requestAsAdmin<Data>(
  signal: AbortSignal,
  retryPolicy: RetryPolicy,
  send: (signal: AbortSignal, headers: Record<string, string>) => Promise<Reply<Data>>,
): Promise<Data> {
  for (let token: string | undefined; ;) {
    const headers = bearer(token);
    try {
      return await request(signal, retryPolicy, (signal) => send(signal, headers));
    } catch (error) {
      if (!wantsToken(error)) throw error;
      const typed = await askForSecret(t.adminToken, token !== undefined, signal);
      signal.throwIfAborted();
      if (typed === null) throw error;
      token = typed;
    }
  }
}
