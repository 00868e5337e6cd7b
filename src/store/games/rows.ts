/** How games and events are written into rows, and read back. */
import type { GameEvent } from '../../game/events';
import { type Game, reservedSeat, statusOf, versionOf } from '../../game/game';
import { type BySeat, SEATS } from '../../game/seat';
import { BASE_SETTINGS, type Settings } from '../../game/settings';
import {
  type GameSummary,
  type GameHeader,
  type StateSummary,
  summarizeState,
  viewSummary,
} from '../../game/view';
import type { Event as EventRow, Game as GameRow } from '../generated/sqlite/client';
import { nameColumn } from './name-columns';
import { checkFormat, defaultSummary, FORMAT, upgradeSettings, upgradeSummary } from './upgrade';

/** What is stored of a request with an idempotency key, so that a repeat of it is recognised. */
export interface KeyRecord {
  readonly keyHash: string;
  readonly requestHash: string;
}

export type TokenHashes = BySeat<string | null>;

/** A row with numbers in place of big integers. */
type Plain<Row> = {
  [Column in keyof Row]:
    Exclude<Row[Column], bigint> | (bigint extends Row[Column] ? number : never);
};

export type NewGameRow = Plain<Omit<GameRow, 'key'>>;
export type NewEventRow = Plain<EventRow>;
export type StateColumns = Pick<NewGameRow, 'version' | 'standing' | 'dueAt'>;
export type FilterColumns = Pick<
  NewGameRow,
  'status' | 'winner' | 'name1' | 'name2' | 'tokenHash1' | 'tokenHash2'
>;

export interface NewGame {
  readonly game: Game;
  readonly tokenHashes: TokenHashes;
  /** Names a creation that must happen only once. No two games have the same one. */
  readonly fingerprint: string | null;
  readonly requestHash: string | null;
  readonly dueAt: number | null;
  readonly pairing?: PairingPlace;
  /** For an import: the account that it belongs to. */
  readonly owner?: string;
}

export const withoutSecrets = (game: Game, dueAt: number | null): NewGame => ({
  game,
  tokenHashes: { player1: null, player2: null },
  fingerprint: null,
  requestHash: null,
  dueAt,
});

/** The pool in which a game waits for an opponent, and its place among the games ever made there. */
export interface PairingPlace extends Partial<KeyRecord> {
  readonly pool: string;
  readonly number: number;
}

export function makeGameRow({
  game,
  tokenHashes,
  fingerprint,
  requestHash,
  dueAt,
}: NewGame): NewGameRow {
  const { id, settings, createdAt } = game;
  return {
    id,
    format: FORMAT,
    settings: JSON.stringify(differences(settings, BASE_SETTINGS)),
    createdAt,
    fingerprint,
    requestHash,
    listed: settings.visibility === 'public' && !reservedSeat(game),
    rules: settings.rules,
    opening: settings.opening,
    ...makeStateColumns(game, dueAt),
    ...makeFilterColumns(game, tokenHashes),
  };
}

/** The columns that every event changes. `standing` holds the game's `StateSummary` as JSON. */
export function makeStateColumns(game: Game, dueAt: number | null): StateColumns {
  const standing = JSON.stringify(differences(summarizeState(game), defaultSummary(game.settings)));
  return { version: versionOf(game), standing, dueAt };
}

/** The columns that change only when a game starts or ends. Most are indexed, which makes them slow to write. */
export function makeFilterColumns(game: Game, tokenHashes: TokenHashes): FilterColumns {
  return {
    status: statusOf(game),
    winner: game.result && (game.result.winner ?? 'none'),
    name1: nameColumn(game.players.player1.name),
    name2: nameColumn(game.players.player2.name),
    tokenHash1: tokenHashes.player1,
    tokenHash2: tokenHashes.player2,
  };
}

export function makeEventRow(
  gameKey: number,
  event: GameEvent,
  keyRecord: KeyRecord | null,
): NewEventRow {
  const { version, type, player, at, point, ...details } = event as GameEvent & { point?: string };
  return {
    gameKey,
    version,
    format: FORMAT,
    type,
    seat: SEATS.indexOf(player),
    at,
    point: point ?? null,
    details: Object.keys(details).length > 0 ? JSON.stringify(details) : null,
    keyHash: keyRecord?.keyHash ?? null,
    requestHash: keyRecord?.requestHash ?? null,
  };
}

export function parseEvent(row: EventRow): GameEvent {
  checkFormat(row);
  return {
    type: row.type,
    ...(row.point !== null && { point: row.point }),
    ...(row.details !== null && (JSON.parse(row.details) as object)),
    version: row.version,
    player: SEATS[row.seat],
    at: row.at === null ? null : Number(row.at),
  } as GameEvent;
}

/** What a query must select for `parseHeader`. */
export const HEADER_COLUMNS = { id: true, format: true, settings: true, createdAt: true } as const;

type HeaderColumns = Pick<GameRow, keyof typeof HEADER_COLUMNS>;

export function parseHeader(row: HeaderColumns): GameHeader {
  checkFormat(row);
  const settings = upgradeSettings(JSON.parse(row.settings) as Partial<Settings>);
  return { id: row.id, settings, createdAt: Number(row.createdAt) };
}

/** Null if the row is too old to hold the whole summary. */
export function parseSummary(row: HeaderColumns & Pick<GameRow, 'standing'>): GameSummary | null {
  const header = parseHeader(row);
  const state = upgradeSummary(JSON.parse(row.standing) as Partial<StateSummary>, header.settings);
  return state && viewSummary(header, state);
}

/** The fields of `value` that are not as in `base`. */
function differences<T extends object>(value: T, base: T): Partial<T> {
  const changed: Partial<T> = {};
  for (const field in value) {
    const [ours, theirs] = [value[field], base[field]];
    const isSame =
      ours === theirs ||
      (theirs && typeof theirs === 'object' && JSON.stringify(ours) === JSON.stringify(theirs));
    if (!isSame) changed[field] = ours;
  }
  return changed;
}
