/** Finds a game's puzzles, with one job for each position, so that other searches can run in between. */
import type { MoveList } from '../../engine/engine';
import { cellOfMove } from '../../engine/position/geometry';
import { type Effort, PuzzleProver, type WinKind } from '../../engine/puzzles/prover';
import { orThrow, Refusal } from '../../errors/refusal';
import type { Game } from '../../game/game';
import { BASE_SETTINGS } from '../../game/settings';
import { startGame } from '../../game/start';
import { type Color, colorAfter } from '../../rules/color';
import type { RuleName } from '../../rules/rule-set';
import { engineFor } from '../engines';
import type { Review, ReviewedMove } from '../reviewer';
import { moveListOf } from '../stones';

const SHORTEST_WIN = 3;
/** Before this many moves, the side to move has too few stones to make a threat. */
const EARLIEST_POSITION = 4;
/** A player whom the review gives this chance after a move is taken to have kept the win. */
const WON_CHANCE = 0.99;
/** A game can be won for many moves before anyone can prove it. This many deep searches may come to nothing. */
const MAX_FRUITLESS_SEARCHES = 3;

export interface FoundPuzzle {
  readonly moveCount: number;
  readonly kind: WinKind;
  readonly length: number;
  readonly missed: boolean;
}

export interface PositionJob {
  readonly rules: RuleName;
  readonly size: number;
  readonly moves: MoveList;
  readonly effort: Effort;
  /** The move that was played next, if it is in doubt whether that kept a win. */
  readonly doubtedMove?: MoveList[number];
}

type Finding = Omit<FoundPuzzle, 'moveCount'> | null;

/** The win of the side to move, however short. It runs in a worker thread. */
export function examinePosition(
  { rules, size, moves, effort, doubtedMove }: PositionJob,
  shouldStop: () => boolean,
): Finding {
  const engine = engineFor(rules, size);
  const prove = (): { prover: PuzzleProver; kind: WinKind | null } => {
    engine.setUp(moves);
    const prover = new PuzzleProver(engine, shouldStop);
    return { prover, kind: prover.proveWin(effort) };
  };
  const { prover, kind } = prove();
  const solution = kind && prover.playOut();
  if (!kind || !solution) return null;
  // A new prover judges the move exactly as it would be judged in an attempt.
  const missed =
    doubtedMove !== undefined && prove().prover.attack(cellOfMove(doubtedMove)) === 'unproved';
  return { kind, length: (solution.length + 1) / 2, missed };
}

export async function findPuzzles(
  game: Game,
  review: Review,
  run: (job: PositionJob) => Promise<Finding>,
): Promise<FoundPuzzle[]> {
  if (game.progress.steps.length > 0) return [];
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const puzzles: FoundPuzzle[] = [];
  const isInRun: Record<Color, boolean> = { black: false, white: false };
  const first = Math.max(EARLIEST_POSITION, game.progress.moveCount);
  const last = lastOpenPosition(game);
  let fruitless = 0;

  for (let moveCount = first; moveCount <= last; moveCount++) {
    const color = colorAfter(moveCount);
    const played = review.moves.at(moveCount);
    const isKept = played ? keepsWin(played) : !endsWithoutWinFor(game, color);
    if (isInRun[color] && isKept) continue;

    const before = review.moves[moveCount - 1];
    const seemsWon = chanceOf(color, before) >= WON_CHANCE && fruitless < MAX_FRUITLESS_SEARCHES;
    const effort = played?.missedWin ? 'deepest' : seemsWon ? 'deep' : 'quick';
    const doubtedMove = isKept ? undefined : moves.at(moveCount);
    const win = await run({ rules, size, moves: moves.slice(0, moveCount), effort, doubtedMove });
    if (!win && effort === 'deep') fruitless++;

    const missed = played ? win?.missed === true : !isKept;
    const isLongWin = win !== null && win.length >= SHORTEST_WIN;
    if (isLongWin && (missed || !isInRun[color])) puzzles.push({ ...win, moveCount, missed });
    isInRun[color] = isLongWin;
  }
  return puzzles;
}

const chanceOf = (color: Color, { winProbability }: ReviewedMove): number =>
  color === 'black' ? winProbability : 1 - winProbability;

const keepsWin = (move: ReviewedMove): boolean =>
  !move.missedWin && chanceOf(move.color, move) >= WON_CHANCE;

/** Whether the player resigned, ran out of time or took a draw. A game with no known result says nothing. */
const endsWithoutWinFor = ({ result }: Game, color: Color): boolean =>
  result !== null && result.winner !== color && !['unknown', 'aborted'].includes(result.reason);

/**
 * The number of moves in the last position that no move has decided. The game's own result does not
 * tell, because an imported game may go on after a foul or two passes.
 */
function lastOpenPosition({ settings: { rules, size }, moves }: Game): number {
  const points = moves.map(({ point }) => point);
  const replay = (count: number): Game | Refusal =>
    startGame('puzzle', { ...BASE_SETTINGS, rules, size }, points.slice(0, count), 0);
  const whole = replay(points.length);
  const legal = whole instanceof Refusal ? (whole.facts.moveNumber ?? 1) - 1 : points.length;
  return (whole instanceof Refusal ? orThrow(replay(legal)) : whole).result ? legal - 1 : legal;
}
