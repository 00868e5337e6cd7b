/**
 * Assesses one move of a finished game. A review goes backwards from the last move, so the score
 * after the move is already known. The position before it gets the same score, unless another move
 * was clearly better. The winning chances therefore change only at errors, and a forced reply is
 * never counted as one.
 */
import { analyse, type Analysis } from '../analysis';
import type { Limits } from '../budget';
import type { Engine, MoveList } from '../engine';
import { legalCells, listMoves } from '../moves';
import { cellOf, Layout, otherSide, pointOf } from '../position/geometry';
import { Threat } from '../position/threats';
import { Score, winProbability } from '../score';
import { type Line, winningLine } from '../search/root';

export interface MoveAssessment {
  /** The score of the position before the move, for the player who made it. */
  readonly before: number;
  /**
   * The score after the move, for the same player. A deeper search may have corrected the score
   * that was passed in.
   */
  readonly after: number;
  readonly best: number;
  readonly missedWin: readonly number[] | null;
  readonly allowedWin: readonly number[] | null;
}

/**
 * Short searches of equally good moves can differ by this much win probability, so a smaller loss
 * is not an error.
 */
const SEARCH_NOISE = 0.03;
/** A move that seems to lose this much win probability is searched again with more nodes. */
const LOSS_TO_RECHECK = 0.05;
const DEEPER_SEARCH_FACTOR = 3;
const MAX_DEFENCES_TO_VERIFY = 4;

const isWon = (score: number): boolean => score > Score.Decided;
const isLost = (score: number): boolean => score < -Score.Decided;

/**
 * Scores the last of `moves` for its player. It is needed when the board does not show the result,
 * as after a resignation.
 */
export function scoreOfLastMove(
  engine: Engine,
  moves: MoveList,
  limits: Limits & { readonly nodes: number },
): number {
  engine.setUp(moves);
  const { line } = engine.fours.solve({ ...limits, nodes: DEEPER_SEARCH_FACTOR * limits.nodes });
  const reply = line ? winningLine(line) : engine.search(limits).lines.at(0);
  return 0 - (reply?.score ?? 0);
}

/**
 * Assesses the last of `moves`. `scoreAfter` is the score after that move, for the player who made
 * it.
 */
export function assessMove(
  engine: Engine,
  moves: MoveList,
  scoreAfter: number,
  isLast: boolean,
  limits: Limits & { readonly nodes: number },
): MoveAssessment {
  const point = moves[moves.length - 1];
  const played = point ? cellOf(point) : Layout.NoCell;
  const earlier = moves.slice(0, -1);
  const deeper = { ...limits, nodes: DEEPER_SEARCH_FACTOR * limits.nodes };
  const prove = (position: MoveList): Analysis => {
    engine.setUp(position);
    return analyse(engine, { lines: 1, canDrawByPassing: position.at(-1) === null }, () => deeper);
  };

  const winByFours = (among?: readonly number[]): Line | undefined => {
    engine.setUp(earlier);
    const { line } = engine.fours.solve({ ...deeper, among });
    return line ? winningLine(line) : undefined;
  };

  // A win by fours can be longer than the search sees, so it is looked for first.
  let after = scoreAfter;
  const byFours = isWon(after) ? undefined : winByFours();
  if (byFours) after = winByFours([played])?.score ?? after;
  const refuted = [played];
  let other = isWon(after)
    ? bestAlternative(engine, earlier, refuted, { ...limits, nodes: limits.nodes >> 3 })
    : (byFours ?? bestAlternative(engine, earlier, refuted, limits));
  if (other && !isWon(other.score) && lossOf(other, after) >= LOSS_TO_RECHECK) {
    other = bestAlternative(engine, earlier, refuted, deeper);
    if (other && !isWon(other.score) && lossOf(other, after) >= LOSS_TO_RECHECK)
      other = verifyWithReply(engine, earlier, other, deeper);
  }

  // Playing a four can delay a loss beyond the search's horizon, which makes it look like a
  // defence. So an apparent defence counts only if the solver finds no forced win against it.
  for (
    let tried = 0;
    tried < MAX_DEFENCES_TO_VERIFY && other && isLost(after) && !isLost(other.score);
    tried++
  ) {
    if (isWon(other.score)) break;
    const reply = prove([...earlier, pointOf(other.cell)]).lines.at(0);
    if (!reply || !isWon(reply.score)) break;
    refuted.push(other.cell);
    other = bestAlternative(engine, earlier, refuted, limits);
  }

  let missedWin: readonly number[] | null = null;
  if (other && isWon(other.score) && !isWon(after)) {
    // The move played may also win, by a line too long for the search. That is not a missed win.
    const reply = isLast || isLost(after) ? undefined : prove(moves).lines.at(0);
    if (reply && isLost(reply.score)) after = -reply.score;
    else missedWin = byFours?.variation ?? winOfMover(prove(earlier), earlier.length);
  }
  const allowsWin = other && !isLost(other.score) && isLost(after) && !isLast;
  const allowedWin = allowsWin ? winOfMover(prove(moves), moves.length) : null;

  const isError =
    other &&
    (isWon(other.score) || isLost(after)
      ? other.score > after + 2
      : lossOf(other, after) > SEARCH_NOISE);
  if (!other || !isError)
    return { before: after, after, best: played, missedWin: null, allowedWin: null };
  return { before: other.score, after, best: missedWin?.[0] ?? other.cell, missedWin, allowedWin };
}

/**
 * The highest of many noisy scores tends to be too high. That would favour each side in turn, and
 * make the chances swing with every move. So the move is searched again from the opponent's side,
 * and the lower score is used.
 */
function verifyWithReply(engine: Engine, moves: MoveList, line: Line, limits: Limits): Line {
  engine.setUp([...moves, pointOf(line.cell)]);
  const reply = engine.search(limits).lines.at(0);
  return reply && -reply.score < line.score ? { ...line, score: -reply.score } : line;
}

const lossOf = (other: Line, after: number): number =>
  winProbability(other.score) - winProbability(after);

const winOfMover = ({ forcedWin }: Analysis, moveCount: number): readonly number[] | null =>
  forcedWin?.side === moveCount % 2 ? forcedWin.cells : null;

/** The best move that is not excluded; none if every other loses at once. */
function bestAlternative(
  engine: Engine,
  moves: MoveList,
  excluded: readonly number[],
  limits: Limits,
): Line | undefined {
  engine.setUp(moves);
  const { position } = engine;
  const list = new Int32Array(Layout.Cells);
  const listed = [...list.subarray(0, listMoves(position, list, 0))].filter((cell) =>
    position.isLegal(cell),
  );
  const other = otherSide(position.side);
  const isThreatened =
    position.count(other, Threat.Five) + position.count(other, Threat.OpenFour) > 0;
  const among = (listed.length > 1 || isThreatened ? listed : legalCells(position)).filter(
    (cell) => !excluded.includes(cell),
  );
  const best = engine.search({ ...limits, among }).lines.at(0);
  return best && excluded.includes(best.cell) ? undefined : best;
}
