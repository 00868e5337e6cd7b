/** The HTTP client through which the terminal game uses the public API. */
import createClient, { type Client } from 'openapi-fetch';
import type { components, paths } from '../../web/generated/api';
import { Failure, messageOf } from '../failure';

export type Schemas = components['schemas'];
export type Game = Schemas['Game'];
type OwnGamesQuery = paths['/account/games']['get']['parameters']['query'];

/** A server that does not answer must not keep the command from ending. */
const SIGN_OUT_TIMEOUT_MS = 3000;

/** The server's reason for refusing a request. */
export class Refused extends Failure {}

/** There is no such game, or it has been deleted. */
export class GameGone extends Refused {}

export class Api {
  private readonly client: Client<paths>;

  constructor(
    private readonly url: string,
    private readonly apiKey: string | undefined,
    accountToken?: string,
  ) {
    const headers = { 'X-API-Key': apiKey, ...authorization(accountToken) };
    this.client = createClient<paths>({ baseUrl: url, headers });
  }

  /** A client that sends an account's token with every request that has no seat's token. */
  withAccount(token: string): Api {
    return new Api(this.url, this.apiKey, token);
  }

  signIn(body: Schemas['Credentials']): Promise<Schemas['SignedIn']> {
    return this.answer(this.client.POST('/tokens', { body }));
  }

  /** Gives whether the token is now known not to work. */
  signOut(): Promise<boolean> {
    return this.client
      .DELETE('/account/tokens/{tokenId}', {
        params: { path: { tokenId: 'current' } },
        signal: AbortSignal.timeout(SIGN_OUT_TIMEOUT_MS),
      })
      .then(
        ({ response, error }) => response.ok || error?.code === 'invalid_token',
        () => false,
      );
  }

  account(): Promise<Schemas['Account']> {
    return this.answer(this.client.GET('/account'));
  }

  ownGames(
    query: OwnGamesQuery,
  ): Promise<{ games: Schemas['GameSummary'][]; nextCursor: string | null }> {
    return this.answer(this.client.GET('/account/games', { params: { query } }));
  }

  join(id: string): Promise<Game> {
    return this.json(this.client.POST('/games/{id}/join', { params: { path: { id } }, body: {} }));
  }

  ratings(id: string): Promise<Schemas['GameRatings']> {
    return this.answer(this.client.GET('/games/{id}/ratings', { params: { path: { id } } }));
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

  /** The review as text, or null if it is still being made after the server's longest wait. */
  async review(id: string): Promise<string | null> {
    const call = this.client.GET('/games/{id}/review', {
      params: { path: { id } },
      headers: { Accept: 'text/plain' },
      parseAs: 'text',
    });
    const text = await this.answer(call);
    return (await call).response.status === 202 ? null : text;
  }

  send(id: string, body: Schemas['NewMove'] | Schemas['Action'], token?: string): Promise<Game> {
    const options = request(id, token);
    return this.json(
      'type' in body
        ? this.client.POST('/games/{id}/actions', { ...options, body })
        : this.client.POST('/games/{id}/moves', { ...options, body }),
    );
  }

  /**
   * Narrows the response's type to JSON. These routes answer in text only when asked to, and this
   * client does not ask there.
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
    const { code, detail, kind } = (error ?? {}) as Partial<Schemas['Problem']>;
    // Unlike a refused move, this cannot be put right at the prompt.
    if (kind === 'account_token')
      throw new Failure("The account's token is wrong, expired or revoked. Sign in with --user.");
    if (code === 'game_not_found') throw new GameGone(detail);
    throw new Refused(detail ?? `${this.url} answered with status ${response.status}.`);
  }
}

const authorization = (token: string | undefined): Record<string, string> =>
  token ? { Authorization: `Bearer ${token}` } : {};

function request(
  id: string,
  token: string | undefined,
): { params: { path: { id: string } }; headers: Record<string, string> } {
  return { params: { path: { id } }, headers: authorization(token) };
}
