import { randomInt } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Connection, failAsUnavailable } from '../database/connection';
import { rowsStatement, type Statement } from '../database/json-rows';
import type { WriteQueue } from '../database/write-queue';
import type { SolvedPuzzle } from '../generated/sqlite/client';
import { EVERYONE, type NewPuzzle, PLACES } from './puzzle-rows';

export type StoredPuzzle = NewPuzzle & { readonly gameId: string };

export interface PuzzleChoice {
  readonly rules: readonly string[];
  readonly kinds: readonly string[];
  /** The account whose games to choose from. Without one, it is the listed games. */
  readonly owner?: string;
  /** An account whose solved puzzles are left out. */
  readonly solver?: string;
}

/** A draw chooses among this many puzzles, so that each is about equally likely even where there are few. */
const CANDIDATES = 16;
const FIRST_WINDOW = PLACES / 4096;
const WIDEST_WINDOW = PLACES / 16;

export class PuzzleStore {
  private readonly insertSolved: Statement<SolvedPuzzle>;

  constructor(
    private readonly connection: Connection,
    private readonly queue: WriteQueue,
  ) {
    const { dialect } = connection;
    // The puzzle or the account may have been deleted since the attempt began.
    this.insertSolved = rowsStatement(
      dialect,
      'SolvedPuzzle',
      ['account', 'puzzleId'],
      (given) => `INSERT INTO "SolvedPuzzle" ("account", "puzzleId")
        SELECT "username", "id" FROM (${given}) AS given
        JOIN "Account" ON "username" = given."account" JOIN "Puzzle" ON "id" = given."puzzleId"
        WHERE "deletedAt" IS NULL ${dialect.lockRows} ON CONFLICT DO NOTHING`,
    );
  }

  async find(id: string): Promise<StoredPuzzle | null> {
    return (await this.findAll({ id })).at(0) ?? null;
  }

  /** In the order of the game's moves. */
  async ofGame(gameKey: number): Promise<StoredPuzzle[]> {
    return (await this.findAll({ gameKey })).sort((a, b) => a.moves.length - b.moves.length);
  }

  /**
   * A random puzzle. Offers lie at random places on a circle, which is read from a random start in
   * growing windows until there are enough candidates. A window is a range of the primary key, so
   * the time does not grow with the number of puzzles. Only for someone who has solved nearly all is
   * the whole circle read, and other requests are served between its windows.
   */
  async draw(choice: PuzzleChoice): Promise<StoredPuzzle | null> {
    const candidates: { puzzleId: string }[] = [];
    let [from, width, left] = [randomInt(PLACES), FIRST_WINDOW, PLACES];
    while (left > 0 && candidates.length < CANDIDATES) {
      const to = Math.min(from + Math.min(width, left), PLACES);
      candidates.push(...(await this.offersBetween(from, to, choice)));
      [from, width, left] = [to % PLACES, Math.min(8 * width, WIDEST_WINDOW), left - (to - from)];
      await nextTurn();
    }
    return candidates.length > 0
      ? this.find(candidates[randomInt(candidates.length)].puzzleId)
      : null;
  }

  async markSolved(puzzleId: string, account: string): Promise<void> {
    await this.queue.transaction((tx) => this.insertSolved(tx, [{ account, puzzleId }]));
  }

  private offersBetween(
    from: number,
    to: number,
    { rules, kinds, owner, solver }: PuzzleChoice,
  ): Promise<{ puzzleId: string }[]> {
    return this.connection.reader.puzzleOffer
      .findMany({
        where: {
          audience: owner ?? EVERYONE,
          rules: { in: [...rules] },
          kind: { in: [...kinds] },
          place: { gte: from, lt: to },
          puzzle: solver === undefined ? undefined : { solvers: { none: { account: solver } } },
        },
        select: { puzzleId: true },
        orderBy: { place: 'asc' },
        take: CANDIDATES,
      })
      .catch(failAsUnavailable);
  }

  private async findAll(where: { id: string } | { gameKey: number }): Promise<StoredPuzzle[]> {
    const rows = await this.connection.reader.puzzle
      .findMany({ where, include: { game: { select: { id: true } } } })
      .catch(failAsUnavailable);
    // The game is read by a second statement, and may have been deleted in between.
    return rows.flatMap(({ game, gameKey, ...row }) => (game ? { ...row, gameId: game.id } : []));
  }
}
