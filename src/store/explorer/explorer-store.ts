import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Opening } from '../../game/openings/protocols';
import type { Color } from '../../rules/color';
import type { KeyedPosition } from '../../rules/position-key';
import { type Connection, failAsUnavailable } from '../database/connection';
import type { ListQuery, Page } from '../games/listing';
import type { OutboxStore } from '../jobs/outbox-store';
import { type Counter, explorerCounter, rowsOf } from './counter';
import { parseFinishedGame, readRawGames } from './finished-games';
import { listMatches, type Paging, startOf } from './listing';
import type { Selection, Tag } from './matches';
import { makeGameRow, positionId, tagOf } from './rows';
import { sectionsOf } from './sections';
import { readTotals, type Tally, tallyMatches, tallyRarePosition } from './tallies';

/** Accounts are named as they are spelled. */
export interface ExplorerFilters {
  /** Takes this account's games and imports, and not the public games. */
  readonly owner?: string;
  readonly player?: string;
  readonly account?: string;
  /** The colour of `player` and of `account`, or else of `owner`. */
  readonly color?: Color;
  readonly opening?: Opening;
  readonly winner?: ListQuery['winner'];
}

function selectionOf(position: KeyedPosition, filters: ExplorerFilters): Selection {
  const { owner, player, account, color, opening, winner } = filters;
  const tags: Tag[] = [];
  if (player !== undefined) tags.push({ tag: tagOf('player', player), color });
  if (account !== undefined) tags.push({ tag: tagOf('account', account), color });
  if (owner !== undefined)
    tags.push({ tag: tagOf('owner', owner), color: tags.length === 0 ? color : undefined });
  if (opening !== undefined) tags.push({ tag: tagOf('opening', opening) });
  const sections = sectionsOf(owner !== undefined, winner);
  return { position: positionId(position), sections, tags };
}

export class ExplorerStore {
  private readonly counter: Counter;

  constructor(
    private readonly connection: Connection,
    private readonly outbox: OutboxStore,
  ) {
    this.counter = explorerCounter(connection.dialect);
  }

  /**
   * Counts the games that have waited longest, in one transaction. Gives how many it found. A damaged
   * game is reported and left out, since every later game would otherwise wait behind it for ever.
   */
  async countSome(
    limit: number,
    onDamage: (gameKey: number, error: unknown) => void,
  ): Promise<number> {
    const items = await this.outbox.oldest('explore_game', limit);
    if (items.length === 0) return 0;
    const keys = items.map(({ payload }) => payload.gameKey);
    const rawGames = await readRawGames(this.connection.reader, keys).catch(failAsUnavailable);
    const games = rawGames.flatMap((raw) => {
      try {
        const finished = parseFinishedGame(raw);
        const row = finished && makeGameRow(finished);
        return row ? rowsOf(row) : [];
      } catch (error) {
        onDamage(raw.key, error);
        return [];
      }
    });
    // Moves that arrived meanwhile enter the write queue first. One turn may end before they are read.
    await nextTurn();
    await nextTurn();
    await this.outbox.consume(items, (tx, payloads) => {
      const claimed = new Set(payloads.map(({ gameKey }) => gameKey));
      const ours = games.filter(({ game }) => claimed.has(game.gameKey));
      return this.counter.add(tx, ours);
    });
    return items.length;
  }

  async tally(position: KeyedPosition, filters: Omit<ExplorerFilters, 'winner'>): Promise<Tally[]> {
    const { reader } = this.connection;
    const selection = selectionOf(position, filters);
    const isOfEveryone = (filters.owner ?? filters.player ?? filters.account) === undefined;
    const totals = isOfEveryone
      ? await readTotals(reader, selection.position, filters.opening).catch(failAsUnavailable)
      : null;
    const count = selection.tags.length === 0 ? tallyRarePosition : tallyMatches;
    return totals ?? count(reader, selection).catch(failAsUnavailable);
  }

  async list(position: KeyedPosition, filters: ExplorerFilters, paging: Paging): Promise<Page> {
    const [selection, start] = [selectionOf(position, filters), startOf(paging)];
    return listMatches(this.connection.reader, selection, paging.limit, start).catch(
      failAsUnavailable,
    );
  }
}
