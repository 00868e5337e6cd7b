import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import supertest from 'supertest';
import { defer } from './cleanup';
import { checkResponse, checkSchema, schemaNamed } from './contract';

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });

export function expectProblem(reply, status, code, more = {}) {
  expect(reply.body).toMatchObject({ status, code, ...more });
}

/** Calls a server. Every reply, `{status, headers, bytes, text, body}`, is held to openapi.yaml. */
export class Client {
  constructor(public url = '') {}

  /** A string or a Buffer is sent as it is, and anything else as JSON. */
  async request(method, path, body = undefined, headers = {}) {
    const call = supertest(this.url)[method.toLowerCase()](path).set(headers);
    call.buffer(true).parse((res, done) => buffer(res).then((bytes) => done(null, bytes), done));
    const res = await (body === undefined ? call : call.send(body));
    const bytes = Buffer.isBuffer(res.body) ? res.body : Buffer.alloc(0);
    const text = bytes.toString();
    const isJson = text !== '' && /[/+]json$/.test(res.type);
    const reply = {
      status: res.status,
      headers: res.headers,
      bytes,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
    checkResponse(method, path, reply);
    return reply;
  }

  get(path, headers = {}) {
    return this.request('GET', path, undefined, headers);
  }

  post(path, body = undefined, headers = {}) {
    return this.request('POST', path, body, headers);
  }

  put(path, body, headers = {}) {
    return this.request('PUT', path, body, headers);
  }

  delete(path, headers = {}) {
    return this.request('DELETE', path, undefined, headers);
  }

  /** The methods from here on expect success, and give the body. */
  async read(path, headers = {}) {
    return bodyOf(await this.get(path, headers), 200);
  }

  game(id) {
    return this.read(`/games/${id}`);
  }

  async history(id) {
    return (await this.read(`/games/${id}/history`)).events;
  }

  async create(settings = {}, headers = {}) {
    return bodyOf(await this.post('/games', settings, headers), 201);
  }

  /** Plays moves such as `'h8 h9 pass'`. */
  async play(id, moves, headers = {}) {
    let game;
    for (const move of moves.split(' '))
      game = bodyOf(await this.post(`/games/${id}/moves`, { move }, headers), 201);
    return game;
  }

  async act(id, action, headers = {}) {
    return bodyOf(await this.post(`/games/${id}/actions`, action, headers), 201);
  }

  async stream(path, headers = {}) {
    const request = get(`${this.url}${path}`, { headers, agent: false });
    defer(() => request.destroy());
    const [res] = await once(request, 'response');
    expect(res.statusCode).toBe(200);
    checkResponse('GET', path, { status: 200, headers: res.headers, text: '', body: undefined });
    return new EventReader(res);
  }
}

export function bodyOf({ status, text, body }, expected) {
  if (status !== expected) throw new Error(`Expected ${expected}, but got ${status}: ${text}`);
  return body;
}

/** Server-sent events. It reads only when asked, so a test that does not ask is a slow reader. */
class EventReader {
  readonly headers;
  private readonly chunks;
  private unread = '';

  constructor(private readonly res) {
    this.headers = res.headers;
    this.chunks = res.setEncoding('utf8')[Symbol.asyncIterator]();
    // A reader that hangs up gets an error; one that is still reading gets it from `chunks`.
    res.on('error', () => {});
  }

  /** The text of the next message or comment, or null once the server has ended the stream. */
  async nextFrame() {
    while (!this.unread.includes('\n\n')) {
      const { done, value } = await this.chunks.next();
      if (done) return null;
      this.unread += value;
    }
    const [frame] = this.unread.split('\n\n', 1);
    this.unread = this.unread.slice(frame.length + 2);
    return frame;
  }

  /** The next message as `{id, events, game, serverTime}`, or null at the end. */
  async next() {
    const frame = await this.nextFrame();
    if (frame === null) return null;
    if (frame.startsWith(':')) return this.next();
    const [, id, data] = /^id: (\d+)\ndata: ([^\n]*)$/.exec(frame);
    const message = JSON.parse(data);
    checkSchema(schemaNamed('StreamMessage'), message, 'A stream message');
    return { id: Number(id), ...message };
  }

  /** The next message of an account's stream, or null at the end. */
  async nextGames() {
    const frame = await this.nextFrame();
    if (frame === null) return null;
    if (frame.startsWith(':')) return this.nextGames();
    const message = JSON.parse(frame.replace(/^data: /, ''));
    checkSchema(schemaNamed('AccountStreamMessage'), message, "An account's stream message");
    return message.games;
  }

  /** Every message until the end. */
  async rest() {
    const messages = [];
    for (let message; (message = await this.next());) messages.push(message);
    return messages;
  }

  hangUp() {
    this.res.destroy();
  }
}
