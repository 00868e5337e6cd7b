/** What was played in a position, how it scored, and in which games. */
import { Refusal } from '../../errors/refusal';
import { emptyPoint } from '../../game/judge-move';
import { BASE_SETTINGS, checkSettings } from '../../game/settings';
import { Board } from '../../rules/board';
import { colorAfter } from '../../rules/color';
import { nameOpening, type OpeningName } from '../../rules/opening-names';
import { makePoint, type Point } from '../../rules/point';
import { KeyedPosition } from '../../rules/position-key';
import type { RuleName } from '../../rules/rule-set';
import type { ExplorerFilters } from '../../store/explorer/explorer-store';
import type { Paging } from '../../store/explorer/listing';
import { NO_NEXT } from '../../store/explorer/rows';
import { COUNT_COLUMNS } from '../../store/explorer/sections';
import type { Counts, Tally } from '../../store/explorer/tallies';
import type { Page } from '../../store/games/listing';
import type { Store } from '../../store/store';
import type { Accounts } from '../accounts/accounts';
import type { Counting } from './counting';

/** `account` may be in any letter case. */
export interface ExplorerQuery extends ExplorerFilters {
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: readonly string[];
}

type NextMove = Point & Counts & { readonly point: string };

export interface Exploration extends Counts {
  readonly openingName: OpeningName | null;
  readonly moves: readonly NextMove[];
  readonly pending: number;
}

const NO_GAMES: Counts = { games: 0, black: 0, white: 0, draws: 0 };

function addTo(sum: Counts, counts: Counts): Counts {
  for (const name of COUNT_COLUMNS) sum[name] += counts[name];
  return sum;
}

/** Any empty point is taken: the moves may come in any order, and records go past forbidden stones. */
function stonesOf({ rules, size, moves }: ExplorerQuery): Point[] {
  const settings = checkSettings({ ...BASE_SETTINGS, rules, size });
  if (settings instanceof Refusal) throw settings;
  const board = new Board(size);
  return moves.map((move, index) => {
    const [point, moveNumber] = [emptyPoint(board, move), index + 1];
    if (point instanceof Refusal)
      throw point.reworded(`Move ${moveNumber}: ${point.message}`, { moveNumber });
    board.place(point, colorAfter(index));
    return point;
  });
}

/**
 * Two points can lead to one position even where no symmetry of the present one exchanges them, so
 * the tallies are joined by the position that follows.
 */
function nextMoves(position: KeyedPosition, size: number, tallies: readonly Tally[]): NextMove[] {
  const byCell = new Map<number, Counts>();
  for (const { next, ...counts } of tallies)
    if (next !== NO_NEXT) byCell.set(next, addTo(counts, byCell.get(next) ?? NO_GAMES));
  const byKey = new Map<string, NextMove>();
  for (const [cell, counts] of [...byCell].sort(([a], [b]) => a - b)) {
    const point = position.pointAt(cell);
    const { key } = position.after(point);
    const known = byKey.get(key);
    if (known) addTo(known, counts);
    else byKey.set(key, { point: makePoint(point, size), ...point, ...counts });
  }
  return [...byKey.values()].sort((a, b) => b.games - a.games || a.row - b.row || a.col - b.col);
}

export class Explorer {
  constructor(
    private readonly store: Store,
    private readonly accounts: Accounts,
    private readonly counting: Counting,
  ) {}

  async explore(query: ExplorerQuery): Promise<Exploration> {
    const { rules, size } = query;
    const stones = stonesOf(query);
    const position = KeyedPosition.of(rules, size, stones);
    // This is read first, so that 0 means that the counts are complete.
    const pending = await this.counting.pending();
    const filters = await this.filtersOf(query);
    const tallies = filters ? await this.store.explorer.tally(position, filters) : [];
    const placements = stones.map((point, index) => ({ ...point, color: colorAfter(index) }));
    return {
      ...tallies.reduce(addTo, { ...NO_GAMES }),
      openingName: nameOpening(placements, size),
      moves: nextMoves(position, size, tallies),
      pending,
    };
  }

  async games(query: ExplorerQuery & Paging): Promise<Page> {
    const position = KeyedPosition.of(query.rules, query.size, stonesOf(query));
    const filters = await this.filtersOf(query);
    if (!filters) return { games: [], nextCursor: null };
    return this.store.explorer.list(position, filters, query);
  }

  /** Null if `account` names nobody. */
  private async filtersOf(query: ExplorerQuery): Promise<ExplorerFilters | null> {
    if (query.account === undefined) return query;
    const found = await this.accounts.find(query.account);
    return found ? { ...query, account: found.username } : null;
  }
}
