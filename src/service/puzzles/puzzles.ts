/** Reading puzzles, drawing one at random, and judging attempts. They are found with a game's review. */
import { orThrow, Refusal, stopping } from '../../errors/refusal';
import { BASE_SETTINGS } from '../../game/settings';
import { playMoves, startGame } from '../../game/start';
import { WIN_KINDS, type WinKind } from '../../engine/puzzles/prover';
import type { Pool } from '../../players/pool';
import type { Verdict } from '../../players/puzzles/judge';
import { moveListOf } from '../../players/stones';
import { type Color, colorAfter } from '../../rules/color';
import { RULE_NAMES, type RuleName } from '../../rules/rule-set';
import type { NewPuzzle } from '../../store/puzzles/puzzle-rows';
import type { StoredPuzzle } from '../../store/puzzles/puzzle-store';
import type { Store } from '../../store/store';
import type { Ledger } from '../games/ledger';
import { accountRequired } from '../games/seat-auth';
import { isPuzzleId } from './puzzle-id';

export interface Puzzle {
  readonly id: string;
  readonly gameId: string;
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: readonly string[];
  readonly toMove: Color;
  readonly kind: WinKind;
  readonly length: number;
  readonly missed: boolean;
}

export interface PuzzleFilters {
  readonly rules?: RuleName;
  readonly kind?: WinKind;
  readonly mine: boolean;
}

const notFound = (detail: string): Refusal => new Refusal('puzzle_not_found', detail);

export class Puzzles {
  constructor(
    private readonly ledger: Ledger,
    private readonly store: Store,
    private readonly pool: Pool,
  ) {}

  async get(id: string): Promise<Puzzle> {
    const stored = isPuzzleId(id) ? await this.store.puzzles.find(id) : null;
    if (!stored) throw notFound('There is no puzzle with that id. Its game may have been deleted.');
    return toPuzzle(stored);
  }

  /** The puzzles of a game whose review is ready. If they could not be stored yet, they are `unsaved`. */
  async ofGame(gameId: string, unsaved?: readonly NewPuzzle[]): Promise<Puzzle[]> {
    if (unsaved) return unsaved.map((puzzle) => toPuzzle({ ...puzzle, gameId }));
    const { key } = await this.ledger.read(gameId);
    return (await this.store.puzzles.ofGame(key)).map(toPuzzle);
  }

  async next({ rules, kind, mine }: PuzzleFilters, account?: string): Promise<Puzzle> {
    if (mine && account === undefined) throw accountRequired('mine=true');
    const stored = await this.store.puzzles.draw({
      rules: rules ? [rules] : RULE_NAMES,
      kinds: kind ? [kind] : WIN_KINDS,
      owner: mine ? account : undefined,
      solver: account,
    });
    if (stored) return toPuzzle(stored);
    const which = account === undefined ? 'such puzzle' : 'such puzzle that you have not solved';
    throw notFound(
      `${mine ? 'Your' : 'The listed'} games have no ${which}. Puzzles are found when a game is reviewed.`,
    );
  }

  /** Judges the line so far. Nothing is stored, except that an account has solved the puzzle. */
  async attempt(
    id: string,
    line: readonly string[],
    account: string | undefined,
    signal: AbortSignal,
  ): Promise<Verdict> {
    const { rules, size, moves } = await this.get(id);
    const start = orThrow(startGame('puzzle', { ...BASE_SETTINGS, rules, size }, moves, 0));
    const end = orThrow(playMoves(start, line, 0));
    if (line.length > 0 && line.length % 2 === 0)
      throw Refusal.ofField(
        'moves',
        "expected a line that ends with your move, not the defender's",
      );

    const job = {
      rules,
      size,
      moves: moveListOf(start.moves),
      line: moveListOf(end.moves.slice(moves.length)),
    };
    const verdict = await this.pool.run('background', 'judgeAttempt', job, signal);
    // A search that was cut short may have failed a right move.
    if (signal.aborted) throw stopping();
    if (!verdict)
      throw notFound("An earlier engine found this puzzle. Ask for its game's puzzles again.");
    if (verdict.status === 'solved' && account !== undefined)
      await this.store.puzzles.markSolved(id, account);
    return verdict;
  }
}

function toPuzzle({ id, gameId, size, length, missed, ...stored }: StoredPuzzle): Puzzle {
  const moves = stored.moves.split(' ');
  const [rules, kind] = [stored.rules as RuleName, stored.kind as WinKind];
  return { id, gameId, rules, size, moves, toMove: colorAfter(moves.length), kind, length, missed };
}
