/** Requests through `node:http`, which leaves more of a small machine to the server than `fetch`. */
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** The import of the largest study may take a minute. */
const SILENCE_LIMIT_MS = 120_000;

/** By default a GET, or a POST if there is a body. Resolves at the headers, whatever the status. */
export async function ask(
  url: string,
  body?: object,
  token?: string,
  method = body ? 'POST' : 'GET',
): Promise<IncomingMessage> {
  const req = request(url, { method, timeout: SILENCE_LIMIT_MS });
  if (token) req.setHeader('Authorization', `Bearer ${token}`);
  req.on('timeout', () => req.destroy(new Error(`${url} fell silent.`)));
  req.end(Buffer.isBuffer(body) ? body : body && JSON.stringify(body));
  const [res] = (await once(req, 'response')) as [IncomingMessage];
  return res;
}

/** Like `ask`, but a refusal throws. */
export async function send(
  url: string,
  body?: object,
  token?: string,
  method?: string,
): Promise<IncomingMessage> {
  const res = await ask(url, body, token, method);
  if ((res.statusCode ?? 0) >= 400) throw new Error(`${url} gave ${await text(res)}`);
  return res;
}

export async function call<Answer>(url: string, body?: object, token?: string): Promise<Answer> {
  return JSON.parse(await text(await send(url, body, token))) as Answer;
}

/** Gives the new game's address. */
export async function createGame(
  { url }: { url: string },
  body: object = {},
  token?: string,
): Promise<string> {
  return `${url}/games/${(await call<{ id: string }>(`${url}/games`, body, token)).id}`;
}

/** The milliseconds until the whole answer has come. It is not parsed. */
export async function timed(
  url: string,
  body?: object,
  token?: string,
  method?: string,
): Promise<number> {
  const start = performance.now();
  await once((await send(url, body, token, method)).resume(), 'end');
  return performance.now() - start;
}

/** Does `work` for every item, `clients` at a time. The results keep the items' order. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  clients: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = items.entries();
  const client = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: clients }, client));
  return results;
}
