/** How games and events are written into rows, and read back. */
import type { GameEvent } from '../game/events';
import { type Game, statusOf, versionOf } from '../game/game';
import { type BySeat, SEATS } from '../game/seat';
import { BASE_SETTINGS, type Settings } from '../game/settings';
import {
  type GameSummary,
  type Origin,
  type Standing,
  standingOf,
  viewSummary,
} from '../game/view';
import type { Event as EventRow, Game as GameRow } from './generated/sqlite/client';

const FORMAT = 1;

/** Proof that a request with an idempotency key was carried out. */
export interface Receipt {
  readonly keyHash: string;
  readonly requestHash: string;
}

export type TokenHashes = BySeat<string | null>;

/** A row as JSON can carry it. */
export type Plain<Row> = {
  [Column in keyof Row]:
    Exclude<Row[Column], bigint> | (bigint extends Row[Column] ? number : never);
};

export type NewGameRow = Plain<Omit<GameRow, 'key'>>;
export type Progress = Pick<NewGameRow, 'version' | 'standing' | 'dueAt'>;
export type Facets = Pick<
  NewGameRow,
  'status' | 'winner' | 'name1' | 'name2' | 'tokenHash1' | 'tokenHash2'
>;

export interface NewGame {
  readonly game: Game;
  readonly tokenHashes: TokenHashes;
  readonly fingerprint: string | null;
  readonly requestHash: string | null;
  readonly dueAt: number | null;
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
    listed: settings.visibility === 'public',
    rules: settings.rules,
    opening: settings.opening,
    ...makeProgress(game, dueAt),
    ...makeFacets(game, tokenHashes),
  };
}

/** The columns that every event changes. */
export function makeProgress(game: Game, dueAt: number | null): Progress {
  const standing = JSON.stringify(differences(standingOf(game), blankStanding(game.settings)));
  return { version: versionOf(game), standing, dueAt };
}

/** The columns that change only with the status or a join. Most are indexed, so dear to write. */
export function makeFacets(game: Game, tokenHashes: TokenHashes): Facets {
  return {
    status: statusOf(game),
    winner: game.result && (game.result.winner ?? 'none'),
    name1: game.players.player1.name,
    name2: game.players.player2.name,
    tokenHash1: tokenHashes.player1,
    tokenHash2: tokenHashes.player2,
  };
}

export function makeEventRow(
  gameKey: number,
  event: GameEvent,
  receipt: Receipt | null,
): Plain<EventRow> {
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
    keyHash: receipt?.keyHash ?? null,
    requestHash: receipt?.requestHash ?? null,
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

type OriginColumns = Pick<GameRow, 'id' | 'format' | 'settings' | 'createdAt'>;

export function parseOrigin(row: OriginColumns): Origin {
  checkFormat(row);
  const settings = { ...BASE_SETTINGS, ...(JSON.parse(row.settings) as Partial<Settings>) };
  return { id: row.id, settings, createdAt: Number(row.createdAt) };
}

export function parseSummary(row: OriginColumns & Pick<GameRow, 'standing'>): GameSummary {
  const origin = parseOrigin(row);
  return viewSummary(origin, {
    ...blankStanding(origin.settings),
    ...(JSON.parse(row.standing) as Partial<Standing>),
  });
}

function checkFormat({ format }: { format: number }): void {
  if (format > FORMAT) throw new Error(`A row has format ${format}, from a newer gomoku-server.`);
}

/** What a stored standing means where it is silent. These values can never change. */
const blankStanding = ({ players }: Settings): Standing => ({
  status: 'finished',
  version: 0,
  moveCount: 0,
  players,
  black: 'player1',
  turn: null,
  openingName: null,
  pending: { draw: null, undo: null },
  clock: null,
  result: null,
  updatedAt: 0,
});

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
