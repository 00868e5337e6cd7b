/**
 * The one list of tables. Each comes after the tables that it refers to. A test checks the list
 * against the Prisma schema.
 */
import type { Prisma } from '../generated/sqlite/client';

type ColumnType = 'INTEGER' | 'BIGINT' | 'REAL' | 'BOOLEAN' | 'TEXT';

type RowOf<Name extends Prisma.ModelName> = Prisma.TypeMap['model'][Name]['payload']['scalars'];

export interface Table<Column extends string = string> {
  readonly columns: Readonly<Record<Column, ColumnType>>;
  readonly primaryKey: readonly Column[];
  /** How many rows a copy holds in memory at once. It is lower where rows can be large. */
  readonly rowsPerPage: number;
  /** Whether the database numbers new rows itself, in the primary key's only column. */
  readonly hasCounter?: true;
}

export const TABLES = {
  Game: {
    columns: {
      key: 'INTEGER',
      id: 'TEXT',
      format: 'INTEGER',
      settings: 'TEXT',
      createdAt: 'BIGINT',
      fingerprint: 'TEXT',
      requestHash: 'TEXT',
      tokenHash1: 'TEXT',
      tokenHash2: 'TEXT',
      version: 'INTEGER',
      standing: 'TEXT',
      dueAt: 'BIGINT',
      listed: 'BOOLEAN',
      rules: 'TEXT',
      opening: 'TEXT',
      status: 'TEXT',
      winner: 'TEXT',
      name1: 'TEXT',
      name2: 'TEXT',
    },
    primaryKey: ['key'],
    rowsPerPage: 500,
    hasCounter: true,
  },
  Event: {
    columns: {
      gameKey: 'INTEGER',
      version: 'INTEGER',
      format: 'INTEGER',
      type: 'TEXT',
      seat: 'INTEGER',
      at: 'BIGINT',
      point: 'TEXT',
      details: 'TEXT',
      keyHash: 'TEXT',
      requestHash: 'TEXT',
    },
    primaryKey: ['gameKey', 'version'],
    rowsPerPage: 2000,
  },
  Review: {
    columns: { gameKey: 'INTEGER', engineVersion: 'INTEGER', body: 'TEXT' },
    primaryKey: ['gameKey', 'engineVersion'],
    rowsPerPage: 50,
  },
  Puzzle: {
    columns: {
      id: 'TEXT',
      gameKey: 'INTEGER',
      rules: 'TEXT',
      size: 'INTEGER',
      moves: 'TEXT',
      kind: 'TEXT',
      length: 'INTEGER',
      missed: 'BOOLEAN',
    },
    primaryKey: ['id'],
    rowsPerPage: 2000,
  },
  PuzzleOffer: {
    columns: { audience: 'TEXT', rules: 'TEXT', kind: 'TEXT', place: 'INTEGER', puzzleId: 'TEXT' },
    primaryKey: ['audience', 'rules', 'kind', 'place', 'puzzleId'],
    rowsPerPage: 2000,
  },
  SolvedPuzzle: {
    columns: { account: 'TEXT', puzzleId: 'TEXT' },
    primaryKey: ['account', 'puzzleId'],
    rowsPerPage: 2000,
  },
  Account: {
    columns: {
      username: 'TEXT',
      nameKey: 'TEXT',
      bot: 'BOOLEAN',
      createdAt: 'BIGINT',
      deletedAt: 'BIGINT',
      passwordHash: 'TEXT',
      externalId: 'TEXT',
      subjectHash: 'TEXT',
    },
    primaryKey: ['username'],
    rowsPerPage: 2000,
  },
  Token: {
    columns: {
      hash: 'TEXT',
      id: 'TEXT',
      account: 'TEXT',
      label: 'TEXT',
      createdAt: 'BIGINT',
      expiresAt: 'BIGINT',
    },
    primaryKey: ['hash'],
    rowsPerPage: 2000,
  },
  AccountSeat: {
    columns: { gameKey: 'INTEGER', account: 'TEXT', createdAt: 'BIGINT', status: 'TEXT' },
    primaryKey: ['gameKey', 'account'],
    rowsPerPage: 2000,
  },
  AccountImport: {
    columns: { gameKey: 'INTEGER', account: 'TEXT', createdAt: 'BIGINT' },
    primaryKey: ['account', 'createdAt', 'gameKey'],
    rowsPerPage: 2000,
  },
  GameSearch: {
    columns: {
      gameKey: 'INTEGER',
      createdAt: 'BIGINT',
      playedAt: 'BIGINT',
      openingName: 'TEXT',
      event: 'TEXT',
      text: 'TEXT',
      isPending: 'BOOLEAN',
    },
    primaryKey: ['gameKey'],
    rowsPerPage: 500,
  },
  GramList: {
    columns: { segment: 'INTEGER', gram: 'INTEGER', games: 'TEXT' },
    primaryKey: ['segment', 'gram'],
    rowsPerPage: 500,
  },
  ExplorerGame: {
    columns: {
      gameKey: 'INTEGER',
      createdAt: 'BIGINT',
      section: 'INTEGER',
      rules: 'TEXT',
      size: 'INTEGER',
      opening: 'TEXT',
      moves: 'TEXT',
      tags: 'TEXT',
    },
    primaryKey: ['gameKey'],
    rowsPerPage: 2000,
  },
  ExplorerVisit: {
    columns: {
      position: 'BIGINT',
      section: 'INTEGER',
      createdAt: 'BIGINT',
      gameKey: 'INTEGER',
      next: 'INTEGER',
    },
    primaryKey: ['position', 'section', 'createdAt', 'gameKey'],
    rowsPerPage: 2000,
  },
  ExplorerTag: {
    columns: {
      tag: 'TEXT',
      createdAt: 'BIGINT',
      gameKey: 'INTEGER',
      section: 'INTEGER',
      isBlack: 'BOOLEAN',
      isWhite: 'BOOLEAN',
    },
    primaryKey: ['tag', 'createdAt', 'gameKey'],
    rowsPerPage: 2000,
  },
  ExplorerTotal: {
    columns: {
      position: 'BIGINT',
      next: 'INTEGER',
      opening: 'TEXT',
      games: 'INTEGER',
      black: 'INTEGER',
      white: 'INTEGER',
      draws: 'INTEGER',
    },
    primaryKey: ['position', 'next', 'opening'],
    rowsPerPage: 2000,
  },
  Pairing: {
    columns: {
      gameKey: 'INTEGER',
      pool: 'TEXT',
      number: 'INTEGER',
      isWaiting: 'BOOLEAN',
      keyHash: 'TEXT',
      requestHash: 'TEXT',
    },
    primaryKey: ['pool', 'number'],
    rowsPerPage: 2000,
  },
  Rating: {
    columns: {
      account: 'TEXT',
      rules: 'TEXT',
      rating: 'REAL',
      deviation: 'REAL',
      volatility: 'REAL',
      games: 'INTEGER',
      playedAt: 'BIGINT',
      establishedUntil: 'BIGINT',
      isEstablished: 'BOOLEAN',
    },
    primaryKey: ['account', 'rules'],
    rowsPerPage: 2000,
  },
  RatingChange: {
    columns: {
      account: 'TEXT',
      rules: 'TEXT',
      number: 'INTEGER',
      gameId: 'TEXT',
      at: 'BIGINT',
      before: 'REAL',
      rating: 'REAL',
      deviation: 'REAL',
    },
    primaryKey: ['account', 'rules', 'number'],
    rowsPerPage: 2000,
  },
  Study: {
    columns: {
      key: 'INTEGER',
      id: 'TEXT',
      state: 'TEXT',
      title: 'TEXT',
      rules: 'TEXT',
      size: 'INTEGER',
      start: 'TEXT',
      listed: 'BOOLEAN',
      owner: 'TEXT',
      tokenHash: 'TEXT',
      version: 'INTEGER',
      nodeCount: 'INTEGER',
      lastNumber: 'INTEGER',
      createdAt: 'BIGINT',
      updatedAt: 'BIGINT',
    },
    primaryKey: ['key'],
    rowsPerPage: 500,
    hasCounter: true,
  },
  StudyNode: {
    columns: {
      studyKey: 'INTEGER',
      parent: 'INTEGER',
      move: 'INTEGER',
      number: 'INTEGER',
      nodeCount: 'INTEGER',
      promotedIn: 'INTEGER',
    },
    primaryKey: ['studyKey', 'parent', 'move'],
    rowsPerPage: 10_000,
  },
  StudyNote: {
    columns: { studyKey: 'INTEGER', number: 'INTEGER', comment: 'TEXT', labels: 'TEXT' },
    primaryKey: ['studyKey', 'number'],
    rowsPerPage: 200,
  },
  Tournament: {
    columns: {
      key: 'INTEGER',
      id: 'TEXT',
      settings: 'TEXT',
      owner: 'TEXT',
      tokenHash: 'TEXT',
      requestHash: 'TEXT',
      createdAt: 'BIGINT',
      version: 'INTEGER',
      nextRoundAt: 'BIGINT',
      listed: 'BOOLEAN',
      status: 'TEXT',
      round: 'INTEGER',
    },
    primaryKey: ['key'],
    rowsPerPage: 500,
    hasCounter: true,
  },
  TournamentEntrant: {
    columns: {
      tournamentId: 'TEXT',
      id: 'TEXT',
      number: 'INTEGER',
      name: 'TEXT',
      account: 'TEXT',
      rating: 'INTEGER',
      seed: 'INTEGER',
      withdrawn: 'BOOLEAN',
      tokenHash: 'TEXT',
      requestHash: 'TEXT',
    },
    primaryKey: ['tournamentId', 'id'],
    rowsPerPage: 2000,
  },
  TournamentRound: {
    columns: {
      tournamentId: 'TEXT',
      number: 'INTEGER',
      version: 'INTEGER',
      boards: 'TEXT',
      bye: 'TEXT',
    },
    primaryKey: ['tournamentId', 'number'],
    rowsPerPage: 200,
  },
  Outbox: {
    columns: { key: 'INTEGER', kind: 'TEXT', payload: 'TEXT' },
    primaryKey: ['key'],
    rowsPerPage: 2000,
    hasCounter: true,
  },
} as const satisfies { [Name in Prisma.ModelName]: Table<keyof RowOf<Name> & string> };

export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];
