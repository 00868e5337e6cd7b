/** Idempotency keys that outlast a reload, for requests whose answer holds a token that is given once. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';
import { isFinal, isRefusal, makeKey } from './request';

const STORED_AS = `${API_ADDRESS} unanswered`;

/** These refusals come before the server looks at the key, so they do not say what became of an earlier try. */
const TURNED_AWAY = ['rate_limited', 'token_required', 'invalid_token'] as const;

/** By the JSON of what was asked for. */
const keptKeys = (): Partial<Record<string, string>> => load(STORED_AS) ?? {};

const keep = (name: string, key: string | undefined): void =>
  save(STORED_AS, { ...keptKeys(), [name]: key });

/** Whether this was sent before, and may have been carried out. */
export const isUnanswered = (asked: object): boolean => JSON.stringify(asked) in keptKeys();

/** Whatever is `asked` gets the same key each time, until the server has answered it. */
export async function withKeptKey<Data>(
  asked: object,
  send: (header: { 'idempotency-key': string }) => Promise<Data>,
): Promise<Data> {
  const name = JSON.stringify(asked);
  const key = keptKeys()[name] ?? makeKey();
  keep(name, key);
  try {
    const data = await send({ 'idempotency-key': key });
    keep(name, undefined);
    return data;
  } catch (error) {
    if (isFinal(error) && !TURNED_AWAY.some((code) => isRefusal(error, code)))
      keep(name, undefined);
    throw error;
  }
}
