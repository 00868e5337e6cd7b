/** The explorer's rows for a game. All of them follow from its `ExplorerGame` row, so they can be found again. */
import { hash } from 'node:crypto';
import type { Game } from '../../game/game';
import { tidyName } from '../../game/names';
import type { GameSummary } from '../../game/view';
import type { Color } from '../../rules/color';
import { parsePoint, PASS } from '../../rules/point';
import { KeyedPosition } from '../../rules/position-key';
import type { RuleName } from '../../rules/rule-set';
import type { ExplorerGame, ExplorerTag, ExplorerVisit } from '../generated/sqlite/client';
import { sectionOf } from './sections';

/** A game counts for its positions after this many moves and fewer. */
export const MAX_EXPLORER_MOVES = 30;

/** The `next` of a game that ended or passed. */
export const NO_NEXT = 0;

export type VisitRow = ExplorerVisit & Pick<ExplorerGame, 'opening'>;

type StoredTag = [tag: string, ...colors: Color[]];

/** `owner` is an account that has a seat in the game or imported it. */
export const tagOf = (kind: 'player' | 'account' | 'owner' | 'opening', value: string): string =>
  `${kind} ${kind === 'player' ? tidyName(value) : value}`;

/** What a position is stored under. With SHA-256, only brute force finds two that share it. */
export const positionId = ({ key }: KeyedPosition): bigint =>
  hash('sha256', key, 'buffer').readBigInt64BE();

export const isCountable = ({ result }: Pick<Game, 'result'>): boolean =>
  result !== null && result.reason !== 'aborted';

export interface FinishedGame {
  readonly key: number;
  readonly createdAt: bigint;
  readonly isListed: boolean;
  readonly importer: string | null;
  readonly summary: GameSummary;
  /** Points and passes, without those taken back. */
  readonly moves: readonly string[];
}

/** Null if no query could count the game. */
export function makeGameRow(game: FinishedGame): ExplorerGame | null {
  const { key: gameKey, createdAt, importer, summary } = game;
  const { rules, size, opening, result } = summary;
  const players = Object.values(summary.players);
  const isPublic = game.isListed && players.every(({ computer }) => !computer);
  const isOwned = importer !== null || players.some(({ account }) => account);
  if (!result || !isCountable(summary) || !(isPublic || isOwned)) return null;

  // Both seats can have one name, and then its tag has both colours.
  const tags = new Map<string, Color[]>([[tagOf('opening', opening), []]]);
  if (importer !== null) tags.set(tagOf('owner', importer), []);
  for (const { name, account, color } of players) {
    const ofName = name === null ? [] : [tagOf('player', name)];
    const ofAccount = account === null ? [] : [tagOf('account', account), tagOf('owner', account)];
    for (const tag of [...ofName, ...ofAccount]) tags.set(tag, [...(tags.get(tag) ?? []), color]);
  }

  // The last position needs the move that follows it.
  const moves = game.moves.slice(0, MAX_EXPLORER_MOVES + 1);
  if (moves.includes(PASS)) moves.length = moves.indexOf(PASS);
  return {
    gameKey,
    createdAt,
    section: sectionOf(result, isPublic),
    rules,
    size,
    opening,
    moves: moves.join(),
    tags: JSON.stringify([...tags].map(([tag, colors]): StoredTag => [tag, ...colors])),
  };
}

export function makeVisitRows(game: ExplorerGame): VisitRow[] {
  const { gameKey, createdAt, section, size, opening, moves } = game;
  const stones = moves === '' ? [] : moves.split(',').map((move) => parsePoint(move, size));
  const rows: VisitRow[] = [];
  let position = KeyedPosition.of(game.rules as RuleName, size);
  for (const stone of [...stones, null].slice(0, MAX_EXPLORER_MOVES + 1)) {
    const next = stone ? position.standardCell(stone) : NO_NEXT;
    rows.push({ position: positionId(position), section, createdAt, gameKey, next, opening });
    if (stone) position = position.after(stone);
  }
  return rows;
}

export function makeTagRows({ gameKey, createdAt, section, tags }: ExplorerGame): ExplorerTag[] {
  return (JSON.parse(tags) as StoredTag[]).map(([tag, ...colors]) => ({
    tag,
    createdAt,
    gameKey,
    section,
    isBlack: colors.includes('black'),
    isWhite: colors.includes('white'),
  }));
}
