/** The SQL that adds games and events, for a whole batch of the write queue at a time. */
import type { Game } from '../../game/game';
import type { Dialect } from '../database/connection';
import { insertStatement, insertUnlessTakenStatement, rowsStatement } from '../database/json-rows';
import type { BatchWriter } from '../database/write-queue';
import { type SearchRow, searchRowOf, searchRowWriter } from '../search/search-rows';
import { relatedRows } from './related-rows';
import {
  type FilterColumns,
  makeEventRow,
  type NewEventRow,
  type NewGameRow,
  type PairingPlace,
  type StateColumns,
} from './rows';

export interface NewGameItem {
  readonly row: NewGameRow;
  readonly game: Game;
  readonly pairing?: PairingPlace;
  readonly owner?: string;
}

export interface NewEventItem {
  readonly row: NewEventRow;
  readonly game: Game;
  readonly state: StateColumns;
  /** Null if they have not changed. */
  readonly filters: FilterColumns | null;
  /** Null if it has not changed. */
  readonly search: SearchRow | null;
}

type Keyed<Row> = Row & { readonly key: number };

const STATE_COLUMNS = ['version', 'standing', 'dueAt'] as const;
const FILTER_COLUMNS = ['status', 'winner', 'name1', 'name2', 'tokenHash1', 'tokenHash2'] as const;

const assignments = (columns: readonly string[]): string =>
  columns.map((name) => `"${name}" = given."${name}"`).join(', ');

/** For each game, the writer gives its new key, or 0 if another game has its fingerprint. */
export function gameWriter(dialect: Dialect): BatchWriter<NewGameItem> {
  const insertGames = insertUnlessTakenStatement<NewGameRow, { key: number | bigint; id: string }>(
    dialect,
    'Game',
    ['key', 'id'],
    'fingerprint',
  );
  const insertEvents = insertStatement<NewEventRow>(dialect, 'Event');
  const insertSearchRows = insertStatement<SearchRow>(dialect, 'GameSearch');
  const related = relatedRows(dialect);

  return async (tx, items) => {
    const inserted = await insertGames(
      tx,
      items.map(({ row }) => row),
    );
    const keyById = new Map(inserted.map(({ id, key }) => [id, Number(key)]));
    const keys = items.map(({ row }) => keyById.get(row.id) ?? 0);
    const eventRows = items.flatMap(({ game }, index) =>
      keys[index] === 0 ? [] : game.events.map((event) => makeEventRow(keys[index], event, null)),
    );
    await insertEvents(tx, eventRows);
    await insertSearchRows(
      tx,
      items.flatMap(({ game }, index) => (keys[index] === 0 ? [] : searchRowOf(keys[index], game))),
    );
    await related.afterCreation(
      tx,
      items.flatMap(({ game, pairing, owner }, index) =>
        keys[index] === 0 ? [] : { key: keys[index], game, pairing, owner },
      ),
    );
    return keys;
  };
}

/** For each event, the writer gives 1, or 0 if another write changed or deleted the game first. */
export function eventWriter(dialect: Dialect): BatchWriter<NewEventItem> {
  const advanceGames = rowsStatement<Keyed<StateColumns>, { key: number | bigint }>(
    dialect,
    'Game',
    ['key', ...STATE_COLUMNS],
    (
      given,
    ) => `UPDATE "Game" SET ${assignments(STATE_COLUMNS)} FROM (${dialect.lockInKeyOrder(given)}) AS given
      WHERE "Game"."key" = given."key" AND "Game"."version" = given."version" - 1 RETURNING "Game"."key"`,
  );
  const updateFilters = rowsStatement<Keyed<FilterColumns>>(
    dialect,
    'Game',
    ['key', ...FILTER_COLUMNS],
    (given) =>
      `UPDATE "Game" SET ${assignments(FILTER_COLUMNS)} FROM (${given}) AS given WHERE "Game"."key" = given."key"`,
  );
  const insertEvents = insertStatement<NewEventRow>(dialect, 'Event');
  const writeSearchRows = searchRowWriter(dialect);
  const related = relatedRows(dialect);

  return async (tx, items) => {
    const advanced = await advanceGames(
      tx,
      items.map(({ row, state }) => ({ key: row.gameKey, ...state })),
    );
    const advancedKeys = new Set(advanced.map(({ key }) => Number(key)));
    const winners = items.filter(({ row }) => advancedKeys.has(row.gameKey));
    await updateFilters(
      tx,
      winners.flatMap(({ row, filters }) => (filters ? { key: row.gameKey, ...filters } : [])),
    );
    await insertEvents(
      tx,
      winners.map(({ row }) => row),
    );
    // Another server may be indexing these rows, and it locks them in this order too.
    await writeSearchRows(
      tx,
      winners.flatMap(({ search }) => search ?? []).sort((a, b) => a.gameKey - b.gameKey),
    );
    await related.afterJoinOrEnd(
      tx,
      winners.flatMap(({ row, game, filters }) => (filters ? { key: row.gameKey, game } : [])),
    );
    return items.map(({ row }) => Number(advancedKeys.has(row.gameKey)));
  };
}
