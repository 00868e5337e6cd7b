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
import type { Thinker } from './thinker';

/** A lead smaller than this, in points, is no reason to refuse a draw. */
const NO_LEAD = 40;
const LATE_MOVES = 40;

export function chooseIntent(game: Game, seat: Seat, thinker: Thinker): Intent {
  const moves = moveListOf(game.moves);
  if (game.draw.pending === otherSeat(seat)) {
    return { type: takesDraw(game, seat, moves, thinker) ? 'accept_draw' : 'decline_draw' };
  }
  if (game.progress.steps.length > 0) return chooseOpeningStep(game, moves, thinker);
  const point = thinker.move(moves);
  return point ? { type: 'move', point } : { type: 'pass' };
}

function takesDraw(game: Game, seat: Seat, moves: MoveList, thinker: Thinker): boolean {
  if (moves.length < Math.min(LATE_MOVES, game.settings.size ** 2 / 3)) return false;
  const score = thinker.score(moves, 0.3);
  return (colorAfter(moves.length) === colorOf(game, seat) ? score : -score) <= NO_LEAD;
}

export function chooseOpeningStep(
  game: Game,
  moves: MoveList,
  thinker: Thinker,
): OpeningIntent | { readonly type: 'move'; readonly point: Point } {
  const { size } = game.settings;
  const { actions, zone, count, offers, maxCount } = turnOf(game);
  const later = tasksIn(branchesOf(game.progress.steps)[0].slice(1));
  const swapFollows = later.some(({ action }) => action === 'choose_color');

  if (actions.includes('move')) {
    return {
      type: 'move',
      point: swapFollows ? fairStone(thinker, moves, zone) : bestStone(thinker, moves, zone),
    };
  }
  if (maxCount) return { type: 'declare', count: fairCount(thinker, moves, maxCount) };
  if (actions.includes('select')) {
    const points = offers.map((offer) => parsePoint(offer, size));
    const [{ cell }] = offersBestForWhite(thinker, moves, points).lines;
    return { type: 'select', point: makePoint(pointOf(cell), size) };
  }
  if (actions.includes('offer') && count) {
    const fifths = bestFifths(thinker, moves, count);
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
      ? betterColorBeforeOffer(thinker, moves, fifthCount)
      : betterColor(thinker, moves);
  return { type: 'choose_color', color };
}

export const tasksIn = (steps: readonly OpeningStep[]): Task[] =>
  steps.flatMap((step) => ('either' in step ? tasksIn(step.either.flat()) : step));
