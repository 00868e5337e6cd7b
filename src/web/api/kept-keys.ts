/** Idempotency keys that outlast a reload, for requests whose answer holds a token that is given once. */
import { load, save } from '../storage';
import { API_ADDRESS } from './address';
import { isFinal, isRefusal, makeKey } from './request';

const STORED_AS = `${API_ADDRESS} unanswered`;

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
    // A server that is only busy has not said what became of an earlier try.
    if (isFinal(error) && !isRefusal(error, 'rate_limited')) keep(name, undefined);
    throw error;
  }
}
