/** What the tabs and the hub say to each other. */
import type { AccountStreamMessage, GamesStreamMessage } from '../api/types';

/** What a tab wants from now on. */
export interface Subscription {
  readonly api: string;
  /** The most important game first. */
  readonly ids: readonly string[];
  /** The token of the account whose games it wants as well. */
  readonly token?: string;
  /** The tab has just woken or gone online, so the connection may be dead without having failed. */
  readonly reconnect: boolean;
}

/** What every stream may say. The type of a stream's event is its name. */
type CommonEvent =
  | { readonly type: 'deleted'; readonly id: string }
  | { readonly type: 'ping'; readonly serverTime: number }
  | { readonly type: 'disconnected' };

export type GamesEvent = CommonEvent | ({ readonly type: 'message' } & GamesStreamMessage);

export type AccountEvent =
  | CommonEvent
  /** A connection's first message has all the account's unfinished games. */
  | ({ readonly type: 'message'; readonly isFirst: boolean } & AccountStreamMessage)
  | { readonly type: 'revoked' };

export type HubEvent =
  GamesEvent | { readonly type: 'account'; readonly token: string; readonly event: AccountEvent };

export type Tab = (event: HubEvent) => void;
