/** Hints: what to do next in a game, and an analysis whose first line agrees with that. */
import type { MoveList } from '../engine/engine';
import { rankByOrder } from '../engine/moves';
import { cellOf, pointOf } from '../engine/position/geometry';
import type { SearchResult } from '../engine/search/root';
import type { OpeningIntent } from '../game/commands';
import type { Game } from '../game/game';
import { branchesOf, type Task } from '../game/openings/steps';
import { turnOf } from '../game/turn';
import { makePoint, parsePoint, PASS, type Point } from '../rules/point';
import type { Zone } from '../rules/zone';
import {
  type AnalysisResult,
  analysePosition,
  toAnalysisResult,
  type AnalysisLimits,
  positionAfter,
} from './analyst';
import { engineFor } from './engines';
import { TOP_LEVEL } from './levels';
import { cellsIn, offersBestForWhite } from './opening-play';
import { moveListOf } from './stones';
import { TimedSearcher } from './timed-searcher';
import { chooseOpeningStep, tasksIn } from './turn-play';

/** The body of the next request: a move, or else an action. */
export type Advice = { readonly move: string } | OpeningIntent;

export interface Hint extends AnalysisResult {
  readonly advice: Advice | null;
}

export interface HintJob extends AnalysisLimits {
  readonly game: Game;
}

/**
 * When the advice needs a search of its own, that search gets this share of the time and the
 * analysis gets the rest.
 */
const ADVICE_SHARE = 0.75;

export function advise({ game, lines, timeMs }: HintJob, isCancelled: () => boolean): Hint {
  const deadline = performance.now() + timeMs;
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const turn = turnOf(game);
  const timeLeft = (): number => deadline - performance.now();
  const searcher = (share = 1): TimedSearcher =>
    new TimedSearcher(
      engineFor(rules, size),
      TOP_LEVEL,
      share * timeLeft(),
      Math.random,
      isCancelled,
    );

  /**
   * `later` lists the opening's remaining tasks. While there are any, no forced win is reported,
   * because they can still change the game.
   */
  const analysis = (zone: Zone | null, later: readonly Task[]): AnalysisResult => {
    const among = zone ? cellsIn(searcher(), moves, zone) : undefined;
    if (later.length > 0)
      return unproved(searcher().search(moves, 1, { among, lines, isEnough: undefined }));
    const request = { ...positionAfter(game, moves.length), among: among?.map(pointOf), lines };
    return analysePosition({ ...request, timeMs: timeLeft() }, isCancelled);
  };
  const unproved = (found: SearchResult): AnalysisResult =>
    toAnalysisResult(
      { ...found, lines: found.lines.slice(0, lines), forcedWin: null },
      moves,
      size,
    );

  if (turn.actions.includes('select')) {
    const offers = turn.offers.map((offer) => parsePoint(offer, size));
    const found = unproved(offersBestForWhite(searcher(), moves, offers));
    return { ...found, advice: { type: 'select', point: found.lines[0].point } };
  }
  const afterMove = tasksAfter(game, 'move');
  if (turn.actions.includes('move') && !afterMove.some(({ action }) => action === 'choose_color')) {
    const found = analysis(turn.zone, afterMove);
    return { ...found, advice: { move: found.lines.at(0)?.point ?? PASS } };
  }

  const step = chooseOpeningStep(game, moves, searcher(ADVICE_SHARE));
  if (step.type === 'move') {
    const found = evenLines(searcher(), moves, step.point, turn.zone, lines);
    return { ...unproved(found), advice: { move: makePoint(step.point, size) } };
  }
  if (step.type === 'offer') {
    const among = step.points.map((point) => cellOf(parsePoint(point, size)));
    return { ...unproved(searcher().search(moves, 1, { among, lines })), advice: step };
  }
  const later = tasksAfter(game, step.type);
  const found = analysis(later.find((task) => task.action === 'move')?.zone ?? null, later);
  const color = found.forcedWin?.color;
  return { ...found, advice: color ? { type: 'choose_color', color } : step };
}

/** The opening's tasks that follow if `action` is taken now. */
function tasksAfter({ progress }: Game, action: Task['action']): Task[] {
  const branch = branchesOf(progress.steps).find(([task]) => task.action === action);
  return tasksIn(branch?.slice(1) ?? []);
}

/**
 * Analyses stones placed before a swap, where the aim is balance. The advised stone is listed
 * first, followed by other likely stones from the most balanced to the least.
 */
function evenLines(
  searcher: TimedSearcher,
  moves: MoveList,
  advised: Point,
  zone: Zone | null,
  count: number,
): SearchResult {
  const first = cellOf(advised);
  const others = cellsIn(searcher, moves, zone).filter((cell) => cell !== first);
  const likeliest = rankByOrder(searcher.engine.position, others).map(({ cell }) => cell);
  const among = [first, ...likeliest].slice(0, count);
  const found = searcher.search(moves, 1, { among, lines: count, isEnough: undefined });
  const lines = found.lines.toSorted(
    (a, b) =>
      Number(b.cell === first) - Number(a.cell === first) || Math.abs(a.score) - Math.abs(b.score),
  );
  return { ...found, lines };
}
