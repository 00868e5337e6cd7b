/** Requests that can need one of the operator's secrets, which the visitor is then asked for. */
import { askForSecret } from '../secret-dialog';
import { t } from '../text/language';
import { type Reply, request, type RetryPolicy } from './request';

interface Secret {
  /** Where its dialog's words are. */
  readonly name: 'key' | 'adminToken';
  readonly headersWith: (value: string | null) => Record<string, string>;
  readonly isWantedBy: (error: unknown) => boolean;
  /** Without these two, it is asked for each time. */
  readonly load?: () => string | null;
  readonly save?: (value: string | null) => void;
}

export type RequestWithSecret = <Data>(
  signal: AbortSignal,
  retryPolicy: RetryPolicy,
  send: (signal: AbortSignal, headers: Record<string, string>) => Promise<Reply<Data>>,
) => Promise<Data>;

/** Asks the visitor for the secret until the server takes it. If they cancel, the server's refusal is thrown. */
export const requestWith =
  ({ name, headersWith, isWantedBy, load, save }: Secret): RequestWithSecret =>
  async (signal, retryPolicy, send) => {
    for (let value = load?.() ?? null; ;) {
      const headers = headersWith(value);
      try {
        return await request(signal, retryPolicy, (signal) => send(signal, headers));
      } catch (error) {
        if (!isWantedBy(error)) throw error;
        if (value === load?.()) save?.(null);
        value = await askForSecret(t[name], value !== null, signal);
        signal.throwIfAborted();
        if (value === null) throw error;
        save?.(value);
      }
    }
  };
