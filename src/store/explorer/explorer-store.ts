import type { Opening } from '../../game/openings/protocols';
import type { Color } from '../../rules/color';
import type { KeyedPosition } from '../../rules/position-key';
import { type Connection, failAsUnavailable } from '../database/connection';
import type { WriteQueue } from '../database/write-queue';
import type { ListQuery, Page } from '../games/listing';
import type { OutboxStore } from '../jobs/outbox-store';
import { Batch, GAMES_PER_BATCH, type OnDamage } from './batch';
import { type Counter, explorerCounter } from './counter';
import { listMatches, type Paging, startOf } from './listing';
import type { Selection, Tag } from './matches';
import { positionId, tagOf } from './rows';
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
    private readonly queue: WriteQueue,
    private readonly outbox: OutboxStore,
  ) {
    this.counter = explorerCounter(connection.dialect);
  }

  /** The games that have waited longest, or null if none waits. */
  async nextBatch(onDamage: OnDamage): Promise<Batch | null> {
    const { connection, queue, outbox, counter } = this;
    const items = await outbox.oldest('explore_game', GAMES_PER_BATCH);
    if (items.length === 0) return null;
    return new Batch({ connection, queue, outbox, counter }, items, onDamage);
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
