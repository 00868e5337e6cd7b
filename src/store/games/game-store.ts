import { replay } from '../../game/evolve';
import { accountsOf, type Game, newGame, versionOf } from '../../game/game';
import type { Info } from '../../game/settings';
import { summarizeState, viewSummary } from '../../game/view';
import type { BatchedReader } from '../database/batched-reader';
import { type Connection, failAsUnavailable, type Transaction } from '../database/connection';
import { accountTopic, gameTopic, partOf, rematchTopic, type Topic } from '../database/topics';
import { type BatchWriter, singleWrite, type WriteQueue } from '../database/write-queue';
import { changesSearchRow, searchRowOf } from '../search/search-rows';
import { removeFromIndex } from '../search/remove-from-index';
import { type Counter, explorerCounter } from '../explorer/counter';
import { listGames, type ListQuery, type Page } from './listing';
import { tidyNameColumns } from './name-columns';
import {
  HEADER_COLUMNS,
  type KeyRecord,
  makeEventRow,
  makeFilterColumns,
  makeGameRow,
  makeStateColumns,
  type NewGame,
  parseEvent,
  parseHeader,
  type TokenHashes,
} from './rows';
import { gameLocker, type SelectVersions, versionReader } from './versions';
import { eventWriter, gameWriter, type NewEventItem, type NewGameItem } from './writers';

/** A game with the secrets that are stored beside it. */
export interface StoredGame {
  /** The row's primary key. Clients know a game only by its `id`. */
  readonly key: number;
  readonly game: Game;
  readonly tokenHashes: TokenHashes;
  readonly keyRecords: readonly KeyRecord[];
}

/** What is stored along with an event. */
export interface EventSecrets {
  readonly keyRecord?: KeyRecord;
  /** For a join: the hash of the new player's token. */
  readonly tokenHash?: string;
}

/** What the accounts' streams are told when this game changes. */
export const accountTopicsOf = (game: Game): Topic[] =>
  accountsOf(game).map((username) => partOf(accountTopic(username), game.id));

/** Games to make and to delete in one transaction. */
export interface GameChanges {
  readonly added: readonly NewGame[];
  /** Each as it was when it was judged fit to delete. */
  readonly removed: readonly Game[];
}

export const topicsOf = ({ added, removed }: GameChanges): Topic[] => [
  ...[...added.map(({ game }) => game), ...removed].flatMap(accountTopicsOf),
  ...removed.map(({ id }) => gameTopic(id)),
];

/** Stores and loads games. A write's promise settles only after its transaction has ended. */
export class GameStore {
  private readonly writeGames: BatchWriter<NewGameItem>;
  private readonly writeEvents: BatchWriter<NewEventItem>;
  private readonly versions: BatchedReader<number>;
  private readonly lockGames: SelectVersions;
  private readonly explorer: Counter;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    this.writeGames = gameWriter(connection.dialect);
    this.writeEvents = eventWriter(connection.dialect);
    this.versions = versionReader(connection);
    this.lockGames = gameLocker(connection.dialect);
    this.explorer = explorerCounter(connection.dialect);
  }

  /** Null if a game with the same fingerprint exists. */
  async insert(fresh: NewGame): Promise<StoredGame | null> {
    const { game, tokenHashes, pairing, owner } = fresh;
    const { rematchOf } = game.settings;
    const item = { row: makeGameRow(fresh), game, pairing, owner };
    const key = await this.queue.submit({
      writer: this.writeGames,
      item,
      rows: 1 + versionOf(game),
      notifies: accountTopicsOf(game).concat(rematchOf ? rematchTopic(rematchOf) : []),
    });
    return key === 0 ? null : { key, game, tokenHashes, keyRecords: [] };
  }

  /** Stores `game`, which is `before` with one more event. Null if the stored game has moved on since, or is gone. */
  async append(
    before: StoredGame,
    game: Game,
    dueAt: number | null,
    { keyRecord, tokenHash }: EventSecrets = {},
  ): Promise<StoredGame | null> {
    const { key } = before;
    const event = game.events[versionOf(game) - 1];
    const tokenHashes = tokenHash
      ? { ...before.tokenHashes, [event.player]: tokenHash }
      : before.tokenHashes;
    const item = {
      row: makeEventRow(key, event, keyRecord ?? null),
      game,
      state: makeStateColumns(game, dueAt),
      filters: event.result || event.type === 'join' ? makeFilterColumns(game, tokenHashes) : null,
      search: changesSearchRow(before.game, game) ? searchRowOf(key, game) : null,
    };
    const count = await this.queue.submit({
      writer: this.writeEvents,
      item,
      topic: gameTopic(game.id),
      notifies: accountTopicsOf(game),
    });
    const keyRecords = keyRecord ? [...before.keyRecords, keyRecord] : before.keyRecords;
    return count === 0 ? null : { key, game, tokenHashes, keyRecords };
  }

  /** Gives the accounts' topics that have changed, or null if there was no such game. */
  async remove(id: string): Promise<Topic[] | null> {
    const seats = await this.connection.reader.accountSeat
      .findMany({ where: { game: { id } }, select: { account: true } })
      .catch(failAsUnavailable);
    const notifies = seats.map(({ account }) => partOf(accountTopic(account), id));
    const write = singleWrite((tx) => this.deleteGame(tx, id), gameTopic(id));
    return (await this.queue.submit({ ...write, notifies })) === 1 ? notifies : null;
  }

  /** Gives the new games. Null, with nothing written, if a game to be deleted has changed. */
  async applyChanges(
    tx: Transaction,
    { added, removed }: GameChanges,
  ): Promise<StoredGame[] | null> {
    const versions = new Map(removed.map((game) => [game.id, versionOf(game)]));
    const locked = await this.lockGames(tx, removed);
    if (locked.some(({ id, version }) => Number(version) !== versions.get(id))) return null;
    for (const { id } of locked) await this.deleteGame(tx, id);
    const items = added.map((fresh) => ({ row: makeGameRow(fresh), game: fresh.game }));
    const keys = await this.writeGames(tx, items);
    return added.map(({ game, tokenHashes }, index) => ({
      key: keys[index],
      game,
      tokenHashes,
      keyRecords: [],
    }));
  }

  private async deleteGame(tx: Transaction, id: string): Promise<number> {
    await this.explorer.subtract(tx, id);
    await removeFromIndex(tx, this.connection.dialect, id);
    return (await tx.game.deleteMany({ where: { id } })).count;
  }

  /** With `known`, an earlier state of the game, only the events since are read. */
  async load(id: string, known?: StoredGame): Promise<StoredGame | null> {
    const { reader } = this.connection;
    const row = await reader.game.findUnique({ where: { id } }).catch(failAsUnavailable);
    if (!row) return null;
    const knownVersion = known ? versionOf(known.game) : 0;
    if (known && knownVersion === row.version) return known;
    // The stored version can be lower than the known one only after a backup was restored.
    if (knownVersion > row.version) return this.load(id);
    // Two queries are not one snapshot, but the events up to the row's version never change.
    const events = await reader.event
      .findMany({
        where: { gameKey: row.key, version: { gt: knownVersion, lte: row.version } },
        orderBy: { version: 'asc' },
      })
      .catch(failAsUnavailable);
    if (knownVersion + events.length !== row.version) {
      if ((await this.versionOf(id)) === null) return null;
      throw new Error(
        `The log of the game with key ${row.key} holds ${knownVersion + events.length} of its ${row.version} events.`,
      );
    }
    const { settings, createdAt } = parseHeader(row);
    return {
      key: row.key,
      game: replay(known?.game ?? newGame(id, settings, createdAt), events.map(parseEvent)),
      tokenHashes: { player1: row.tokenHash1, player2: row.tokenHash2 },
      keyRecords: [
        ...(known?.keyRecords ?? []),
        ...events.flatMap(({ keyHash, requestHash }) =>
          keyHash && requestHash ? { keyHash, requestHash } : [],
        ),
      ],
    };
  }

  /** Null if there is no such game. */
  versionOf(id: string): Promise<number | null> {
    return this.versions.read(id);
  }

  findByFingerprint(
    fingerprint: string,
  ): Promise<{ id: string; requestHash: string | null } | null> {
    return this.connection.reader.game
      .findUnique({ where: { fingerprint }, select: { id: true, requestHash: true } })
      .catch(failAsUnavailable);
  }

  /** The stored games that have one of these fingerprints, by fingerprint. */
  async findImports(
    fingerprints: string[],
  ): Promise<Map<string | null, { id: string; info: Info }>> {
    if (fingerprints.length === 0) return new Map();
    const rows = await this.connection.reader.game
      .findMany({
        where: { fingerprint: { in: fingerprints } },
        select: { ...HEADER_COLUMNS, fingerprint: true },
      })
      .catch(failAsUnavailable);
    return new Map(
      rows.map((row) => [row.fingerprint, { id: row.id, info: parseHeader(row).settings.info }]),
    );
  }

  /** The account whose import the game is. Null if it is nobody's, or there is no such game. */
  async ownerOf(id: string): Promise<string | null> {
    const row = await this.connection.reader.game
      .findUnique({ where: { id }, select: { import: { select: { account: true } } } })
      .catch(failAsUnavailable);
    return row?.import?.account ?? null;
  }

  tidyNameColumns(): Promise<void> {
    return tidyNameColumns(this.connection.reader, this.queue);
  }

  list(query: ListQuery): Promise<Page> {
    return listGames(this.connection, query, async (id) => {
      const stored = await this.load(id);
      return stored && viewSummary(stored.game, summarizeState(stored.game));
    });
  }
}
