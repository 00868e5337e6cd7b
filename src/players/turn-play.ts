/** What the computer does when a game waits for it. */
import type { MoveList } from '../engine/engine';
import { pointOf } from '../engine/position/geometry';
import type { Intent, OpeningIntent } from '../game/commands';
import { colorOf, type Game } from '../game/game';
import { branchesOf, type OpeningStep, type Task } from '../game/openings/steps';
import { otherSeat, type Seat } from '../game/seat';
import { turnOf } from '../game/turn';
import { colorAfter } from '../rules/color';
import { makePoint, parsePoint, type Point } from '../rules/point';
import {
  bestFifths,
  bestStone,
  betterColor,
  betterColorBeforeOffer,
  fairCount,
  fairStone,
  offersBestForWhite,
} from './opening-play';
import { moveListOf } from './stones';
import type { TimedSearcher } from './timed-searcher';

/** The computer accepts a draw unless it leads by more than this many points. */
const MAX_LEAD_FOR_DRAW = 40;
/**
 * Draw offers are declined before this many moves, or on a small board before a third of it is
 * filled.
 */
const MOVES_BEFORE_DRAW = 40;

export function chooseIntent(game: Game, seat: Seat, searcher: TimedSearcher): Intent {
  const moves = moveListOf(game.moves);
  if (game.draw.pending === otherSeat(seat)) {
    return { type: acceptsDraw(game, seat, moves, searcher) ? 'accept_draw' : 'decline_draw' };
  }
  if (game.progress.steps.length > 0) return chooseOpeningStep(game, moves, searcher);
  const point = searcher.move(moves);
  return point ? { type: 'move', point } : { type: 'pass' };
}

function acceptsDraw(game: Game, seat: Seat, moves: MoveList, searcher: TimedSearcher): boolean {
  if (moves.length < Math.min(MOVES_BEFORE_DRAW, game.settings.size ** 2 / 3)) return false;
  const score = searcher.score(moves, 0.3);
  return (colorAfter(moves.length) === colorOf(game, seat) ? score : -score) <= MAX_LEAD_FOR_DRAW;
}

export function chooseOpeningStep(
  game: Game,
  moves: MoveList,
  searcher: TimedSearcher,
): OpeningIntent | { readonly type: 'move'; readonly point: Point } {
  const { size } = game.settings;
  const { actions, zone, count, offers, maxCount } = turnOf(game);
  const later = tasksIn(branchesOf(game.progress.steps)[0].slice(1));
  const swapFollows = later.some(({ action }) => action === 'choose_color');

  if (actions.includes('move')) {
    return {
      type: 'move',
      point: swapFollows ? fairStone(searcher, moves, zone) : bestStone(searcher, moves, zone),
    };
  }
  if (maxCount) return { type: 'declare', count: fairCount(searcher, moves, maxCount) };
  if (actions.includes('select')) {
    const points = offers.map((offer) => parsePoint(offer, size));
    const [{ cell }] = offersBestForWhite(searcher, moves, points).lines;
    return { type: 'select', point: makePoint(pointOf(cell), size) };
  }
  if (actions.includes('offer') && count) {
    const fifths = bestFifths(searcher, moves, count);
    const points = fifths.map(({ cell }) => makePoint(pointOf(cell), size));
    const mustOffer = actions.length === 1;
    // Taking White instead leaves the last choice of colour to this seat.
    return mustOffer || fifths[count - 1].score > 0
      ? { type: 'offer', points }
      : { type: 'choose_color', color: 'white' };
  }
  const offer = later.find((task) => task.action === 'offer');
  const fifthCount = typeof offer?.count === 'number' ? offer.count : count;
  const color =
    fifthCount && !swapFollows
      ? betterColorBeforeOffer(searcher, moves, fifthCount)
      : betterColor(searcher, moves);
  return { type: 'choose_color', color };
}

export const tasksIn = (steps: readonly OpeningStep[]): Task[] =>
  steps.flatMap((step) => ('either' in step ? tasksIn(step.either.flat()) : step));
