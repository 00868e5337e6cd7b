/** What the tabs and the hub say to each other. */
import type {
  AccountStreamMessage,
  GamesStreamMessage,
  PairingsMessage,
  TournamentStreamMessage,
} from '../api/types';

/** What a tab wants from now on. */
export interface Subscription {
  readonly api: string;
  /** The most important game first. */
  readonly ids: readonly string[];
  /** The token of the account whose games it wants as well. */
  readonly token?: string;
  /** The ids of the tournaments that it wants, the most important first. */
  readonly tournaments?: readonly string[];
  /** Those of them whose every result it wants. Of the others it needs only the pairings. */
  readonly withResults?: readonly string[];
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

export type TournamentEvent =
  | CommonEvent
  | ({ readonly type: 'message' } & TournamentStreamMessage)
  | ({ readonly type: 'pairings' } & PairingsMessage);

export type HubEvent =
  | GamesEvent
  | { readonly type: 'account'; readonly token: string; readonly event: AccountEvent }
  | { readonly type: 'tournament'; readonly id: string; readonly event: TournamentEvent };

export type Tab = (event: HubEvent) => void;
