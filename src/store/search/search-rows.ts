/** A game's row in `GameSearch`. It is written with the game, so a search finds the game at once. */
import { foldText } from '../../game/fold-text';
import type { Game } from '../../game/game';
import { tidyName } from '../../game/names';
import { SEATS } from '../../game/seat';
import type { GameHeader, StateSummary } from '../../game/view';
import { nameOpening } from '../../rules/opening-names';
import type { Dialect } from '../database/connection';
import { columnList, rowsStatement, type Statement } from '../database/json-rows';
import { TABLES } from '../database/tables';
import { FIELD_SEPARATOR } from './grams';

/** The `playedAt` of an import whose file gave no date. It is before every real time, and is stored. */
export const UNDATED = -(10 ** 14);

export interface SearchRow {
  readonly gameKey: number;
  readonly createdAt: number;
  readonly playedAt: number;
  readonly openingName: string | null;
  readonly event: string | null;
  readonly text: string;
  readonly isPending: boolean;
}

const openingOf = ({ moves, settings }: Game): StateSummary['openingName'] =>
  nameOpening(moves, settings.size);

export const searchRowOf = (gameKey: number, game: Game): SearchRow =>
  makeSearchRow(gameKey, game, { players: game.players, openingName: openingOf(game) });

export function makeSearchRow(
  gameKey: number,
  { settings: { info, source }, createdAt }: GameHeader,
  { players, openingName }: Pick<StateSummary, 'players' | 'openingName'>,
): SearchRow {
  const text = [...SEATS.map((seat) => players[seat].name), info.event, info.note]
    .flatMap((field) => (field && foldText(field)) || [])
    .join(FIELD_SEPARATOR);
  // A year or a month alone is parsed as its first day.
  const stated = Date.parse(info.playedAt ?? '');
  const fallback = source === null ? createdAt : UNDATED;
  return {
    gameKey,
    createdAt,
    playedAt: Number.isNaN(stated) ? fallback : stated,
    openingName: openingName?.code ?? null,
    event: info.event && tidyName(info.event),
    text,
    isPending: text !== '',
  };
}

/** A join brings a name, and the third move or a takeback changes the opening's name. */
export const changesSearchRow = (before: Game, after: Game): boolean =>
  openingOf(before) !== openingOf(after) ||
  SEATS.some((seat) => before.players[seat].name !== after.players[seat].name);

const COLUMNS = Object.keys(TABLES.GameSearch.columns) as (keyof SearchRow)[];

const insertOr = (dialect: Dialect, otherwise: string): Statement<SearchRow> =>
  rowsStatement<SearchRow>(
    dialect,
    'GameSearch',
    COLUMNS,
    (given) => `INSERT INTO "GameSearch" (${columnList(COLUMNS)}) ${given} WHERE true
      ON CONFLICT ("gameKey") ${otherwise}`,
  );

/** A game of an earlier release may have no row yet, so a change to a game can be an insertion too. */
export const searchRowWriter = (dialect: Dialect): Statement<SearchRow> =>
  insertOr(
    dialect,
    `DO UPDATE SET "openingName" = excluded."openingName", "text" = excluded."text",
      "isPending" = "GameSearch"."isPending" OR "GameSearch"."text" <> excluded."text"`,
  );

/** It keeps a row that exists, which a move may have written since the game was read. */
export const missingRowWriter = (dialect: Dialect): Statement<SearchRow> =>
  insertOr(dialect, 'DO NOTHING');
