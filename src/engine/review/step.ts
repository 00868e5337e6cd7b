/**
 * Weighs one move of a finished game. A review walks backwards, so what the move led to is already
 * known; a position is worth that, unless another move was clearly better. Chances therefore change
 * only at errors: they do not flicker, and a forced reply is never blamed.
 */
import { analyse, type Analysis } from '../analysis';
import type { Limits } from '../budget';
import type { Engine, MoveList } from '../engine';
import { legalCells, listMoves } from '../moves';
import { cellOf, Layout, otherSide, pointOf } from '../position/geometry';
import { Threat } from '../position/threats';
import { Score, winProbability } from '../score';
import { type Line, winningLine } from '../search/root';

export interface Step {
  /** What the position before the move was worth to the mover. */
  readonly before: number;
  /** What the move led to, for the mover. A second look can correct what was passed in. */
  readonly after: number;
  readonly best: number;
  readonly missedWin: readonly number[] | null;
  readonly allowedWin: readonly number[] | null;
}

/** Two short searches can differ by this much over equal moves. */
const NOISE = 0.03;
const SUSPICIOUS = 0.05;
const SECOND_LOOK = 3;
const MOST_WAYS_OUT = 4;

const isWon = (score: number): boolean => score > Score.Decided;
const isLost = (score: number): boolean => score < -Score.Decided;

/** What the last of `moves` led to, for its player, where the game stopped undecided on the board. */
export function scoreOfLastMove(
  engine: Engine,
  moves: MoveList,
  limits: Limits & { readonly nodes: number },
): number {
  engine.setUp(moves);
  const { line } = engine.fours.solve({ ...limits, nodes: SECOND_LOOK * limits.nodes });
  const reply = line ? winningLine(line) : engine.search(limits).lines.at(0);
  return 0 - (reply?.score ?? 0);
}

/** `moves` ends with the move to weigh, and `known` is what it led to, for its player. */
export function weighMove(
  engine: Engine,
  moves: MoveList,
  known: number,
  isLast: boolean,
  limits: Limits & { readonly nodes: number },
): Step {
  const point = moves[moves.length - 1];
  const played = point ? cellOf(point) : Layout.NoCell;
  const earlier = moves.slice(0, -1);
  const deeper = { ...limits, nodes: SECOND_LOOK * limits.nodes };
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
  let after = known;
  const byFours = isWon(after) ? undefined : winByFours();
  if (byFours) after = winByFours([played])?.score ?? after;
  const refuted = [played];
  let other = isWon(after)
    ? bestOther(engine, earlier, refuted, { ...limits, nodes: limits.nodes >> 3 })
    : (byFours ?? bestOther(engine, earlier, refuted, limits));
  if (other && !isWon(other.score) && lossOf(other, after) >= SUSPICIOUS) {
    other = bestOther(engine, earlier, refuted, deeper);
    if (other && !isWon(other.score) && lossOf(other, after) >= SUSPICIOUS)
      other = crossExamine(engine, earlier, other, deeper);
  }

  // A four only puts a loss off, past what a search sees. So a way out has to stand a proof.
  for (
    let tried = 0;
    tried < MOST_WAYS_OUT && other && isLost(after) && !isLost(other.score);
    tried++
  ) {
    if (isWon(other.score)) break;
    const reply = prove([...earlier, pointOf(other.cell)]).lines.at(0);
    if (!reply || !isWon(reply.score)) break;
    refuted.push(other.cell);
    other = bestOther(engine, earlier, refuted, limits);
  }

  let missedWin: readonly number[] | null = null;
  if (other && isWon(other.score) && !isWon(after)) {
    // A slower win is no miss, and may only have been too long to see.
    const reply = isLast || isLost(after) ? undefined : prove(moves).lines.at(0);
    if (reply && isLost(reply.score)) after = -reply.score;
    else missedWin = byFours?.variation ?? winOfMover(prove(earlier), earlier.length);
  }
  const allowsWin = other && !isLost(other.score) && isLost(after) && !isLast;
  const allowedWin = allowsWin ? winOfMover(prove(moves), moves.length) : null;

  const isError =
    other &&
    (isWon(other.score) || isLost(after) ? other.score > after + 2 : lossOf(other, after) > NOISE);
  if (!other || !isError)
    return { before: after, after, best: played, missedWin: null, allowedWin: null };
  return { before: other.score, after, best: missedWin?.[0] ?? other.cell, missedWin, allowedWin };
}

/**
 * The best of many uncertain scores is too high, for each side in turn, and the chances would swing
 * with every move. So the opponent searches for an answer, and the lower score counts.
 */
function crossExamine(engine: Engine, moves: MoveList, line: Line, limits: Limits): Line {
  engine.setUp([...moves, pointOf(line.cell)]);
  const reply = engine.search(limits).lines.at(0);
  return reply && -reply.score < line.score ? { ...line, score: -reply.score } : line;
}

const lossOf = (other: Line, after: number): number =>
  winProbability(other.score) - winProbability(after);

const winOfMover = ({ forcedWin }: Analysis, moveCount: number): readonly number[] | null =>
  forcedWin?.side === moveCount % 2 ? forcedWin.cells : null;

/** The best move that is not excluded; none if every other loses at once. */
function bestOther(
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
