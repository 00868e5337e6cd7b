import { describeResult } from '../../game/describe-result';
import { type Game, vacantSeat } from '../../game/game';
import { Refusal } from '../../errors/refusal';
import { turnOf, whatIsDue } from '../../game/turn';
import { viewPosition } from '../../game/view';
import { nameOf } from '../../game/names';
import type { Picture } from '../../render/picture';
import { COLOR_TITLES, colorAfter } from '../../rules/color';
import { parsePoint, type Point } from '../../rules/point';

export function checkMoveNumber(game: Game, number: number): number {
  if (number <= game.moves.length) return number;
  throw new Refusal(
    'not_found',
    `This game has positions 0 to ${game.moves.length}, and not ${number}.`,
    { kind: 'position', limit: game.moves.length },
  );
}

/** The game after `number` moves, for the renderers. */
export function pictureOf(game: Game, number = game.moves.length): Picture {
  const { size } = game.settings;
  const isLatest = checkMoveNumber(game, number) === game.moves.length;
  const ifLatest = (points: readonly string[]): Point[] =>
    isLatest ? points.map((point) => parsePoint(point, size)) : [];
  return {
    size,
    moves: game.moves.slice(0, number),
    forbidden: viewPosition(game, number).forbidden ?? [],
    winningStones: ifLatest(game.result?.line ?? []),
    offers: ifLatest(game.progress.offers),
    names: { black: nameOf(game, 'black'), white: nameOf(game, 'white') },
    caption: isLatest
      ? describeState(game)
      : `After move ${number} of ${game.moves.length}. ${COLOR_TITLES[colorAfter(number)]} to move.`,
  };
}

function describeState(game: Game): string {
  if (game.result) return describeResult(game.result);
  const vacant = vacantSeat(game);
  if (vacant) return `Waiting for ${vacant} to join.`;
  const turn = turnOf(game);
  return game.progress.steps.length === 0
    ? `${COLOR_TITLES[turn.color]} to move.`
    : whatIsDue(turn);
}
