/** The HTTP client through which the terminal game uses the public API. */
import createClient, { type Client } from 'openapi-fetch';
import type { components, paths } from '../../web/generated/api';
import { Failure, messageOf } from '../failure';

export type Schemas = components['schemas'];
export type Game = Schemas['Game'];

/** The server's reason for refusing a request. */
export class Refused extends Failure {}

export class Api {
  private readonly client: Client<paths>;

  constructor(
    private readonly url: string,
    apiKey: string | undefined,
  ) {
    this.client = createClient<paths>({ baseUrl: url, headers: { 'X-API-Key': apiKey } });
  }

  create(body: Schemas['NewGame']): Promise<Schemas['CreatedGame']> {
    return this.json(this.client.POST('/games', { body }));
  }

  /**
   * Fetches the game. With `after`, it long-polls until the game's version is greater than that.
   */
  game(id: string, after?: number): Promise<Game> {
    return this.json(
      this.client.GET('/games/{id}', { params: { path: { id }, query: { after } } }),
    );
  }

  board(id: string): Promise<string> {
    return this.answer(
      this.client.GET('/games/{id}/board.txt', { params: { path: { id } }, parseAs: 'text' }),
    );
  }

  async seat(id: string, token: string): Promise<Schemas['Seat']> {
    return (await this.answer(this.client.GET('/games/{id}/seat', request(id, token)))).seat;
  }

  hint(id: string): Promise<Schemas['Hint']> {
    return this.answer(this.client.GET('/games/{id}/hint', { params: { path: { id } } }));
  }

  send(
    id: string,
    body: Schemas['NewMove'] | Schemas['Action'],
    token: string | undefined,
  ): Promise<Game> {
    const options = request(id, token);
    return this.json(
      'type' in body
        ? this.client.POST('/games/{id}/actions', { ...options, body })
        : this.client.POST('/games/{id}/moves', { ...options, body }),
    );
  }

  /**
   * Narrows the response's type to JSON. These routes answer in text only when asked to, and this
   * client never asks.
   */
  private async json<T>(
    call: Promise<{ data?: T | string; error?: unknown; response: Response }>,
  ): Promise<T> {
    return (await this.answer(call)) as T;
  }

  private async answer<T>(
    call: Promise<{ data?: T; error?: unknown; response: Response }>,
  ): Promise<T> {
    const { data, error, response } = await call.catch((cause: unknown) => {
      throw new Failure(`There is no gomoku server at ${this.url}: ${messageOf(cause)}.`);
    });
    if (data !== undefined) return data;
    const { detail } = (error ?? {}) as Partial<Schemas['Problem']>;
    throw new Refused(detail ?? `${this.url} answered with status ${response.status}.`);
  }
}

function request(
  id: string,
  token: string | undefined,
): { params: { path: { id: string } }; headers: Record<string, string> } {
  return { params: { path: { id } }, headers: token ? { Authorization: `Bearer ${token}` } : {} };
}
