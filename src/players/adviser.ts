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
import { type Answer, answer, describe, type Effort, positionAfter } from './analyst';
import { engineFor } from './engines';
import { TOP_LEVEL } from './levels';
import { cellsIn, offersBestForWhite } from './opening-play';
import { moveListOf } from './stones';
import { Thinker } from './thinker';
import { chooseOpeningStep, tasksIn } from './turn-play';

/** The body of the next request: a move, or else an action. */
export type Advice = { readonly move: string } | OpeningIntent;

export interface Hint extends Answer {
  readonly advice: Advice | null;
}

export interface HintJob extends Effort {
  readonly game: Game;
}

/** Where the advice takes a search of its own, it gets this share of the time, and the lines the rest. */
const ADVICE_SHARE = 0.75;

export function advise({ game, lines, timeMs }: HintJob, isCancelled: () => boolean): Hint {
  const deadline = performance.now() + timeMs;
  const { rules, size } = game.settings;
  const moves = moveListOf(game.moves);
  const turn = turnOf(game);
  const timeLeft = (): number => deadline - performance.now();
  const thinker = (share = 1): Thinker =>
    new Thinker(engineFor(rules, size), TOP_LEVEL, share * timeLeft(), Math.random, isCancelled);

  /** `later` is what the opening holds after this step. No win is forced while it can still change the game. */
  const analysis = (zone: Zone | null, later: readonly Task[]): Answer => {
    const among = zone ? cellsIn(thinker(), moves, zone) : undefined;
    if (later.length > 0)
      return unproved(thinker().search(moves, 1, { among, lines, isEnough: undefined }));
    const question = { ...positionAfter(game, moves.length), among: among?.map(pointOf), lines };
    return answer({ ...question, timeMs: timeLeft() }, isCancelled);
  };
  const unproved = (found: SearchResult): Answer =>
    describe({ ...found, lines: found.lines.slice(0, lines), forcedWin: null }, moves, size);

  if (turn.actions.includes('select')) {
    const offers = turn.offers.map((offer) => parsePoint(offer, size));
    const found = unproved(offersBestForWhite(thinker(), moves, offers));
    return { ...found, advice: { type: 'select', point: found.lines[0].point } };
  }
  const afterMove = tasksAfter(game, 'move');
  if (turn.actions.includes('move') && !afterMove.some(({ action }) => action === 'choose_color')) {
    const found = analysis(turn.zone, afterMove);
    return { ...found, advice: { move: found.lines.at(0)?.point ?? PASS } };
  }

  const step = chooseOpeningStep(game, moves, thinker(ADVICE_SHARE));
  if (step.type === 'move') {
    const found = evenLines(thinker(), moves, step.point, turn.zone, lines);
    return { ...unproved(found), advice: { move: makePoint(step.point, size) } };
  }
  if (step.type === 'offer') {
    const among = step.points.map((point) => cellOf(parsePoint(point, size)));
    return { ...unproved(thinker().search(moves, 1, { among, lines })), advice: step };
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

/** Before a swap the advised stone comes first, and then other likely ones, the most even first. */
function evenLines(
  thinker: Thinker,
  moves: MoveList,
  advised: Point,
  zone: Zone | null,
  count: number,
): SearchResult {
  const first = cellOf(advised);
  const others = cellsIn(thinker, moves, zone).filter((cell) => cell !== first);
  const likeliest = rankByOrder(thinker.engine.position, others).map(({ cell }) => cell);
  const among = [first, ...likeliest].slice(0, count);
  const found = thinker.search(moves, 1, { among, lines: count, isEnough: undefined });
  const lines = found.lines.toSorted(
    (a, b) =>
      Number(b.cell === first) - Number(a.cell === first) || Math.abs(a.score) - Math.abs(b.score),
  );
  return { ...found, lines };
}
