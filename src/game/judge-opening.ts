import { Board } from '../rules/board';
import { shapeAround } from '../rules/symmetry';
import type { Leniency, OpeningIntent } from './commands';
import type { JudgedEvent } from './events';
import type { Game } from './game';
import { emptyPoint } from './judge-move';
import { notAllowed, Refusal } from '../errors/refusal';
import { type Turn, whatIsDue } from './turn';

/**
 * Judges an opening step. The caller has already checked that it is this seat's turn to take this
 * kind of step.
 */
export function judgeOpening(
  game: Game,
  intent: OpeningIntent,
  turn: Turn,
  leniency: Leniency,
): JudgedEvent | Refusal {
  switch (intent.type) {
    case 'choose_color':
      return { type: 'choose_color', color: intent.color };
    case 'place_two':
      return { type: 'place_two' };
    case 'declare':
      return intent.count >= 1 && intent.count <= (turn.maxCount ?? 0)
        ? { type: 'declare', count: intent.count }
        : notAllowed('declared_count', `${intent.count} cannot be declared: ${whatIsDue(turn)}`, {
            count: intent.count,
            limit: turn.maxCount,
            turn,
          });
    case 'offer':
      return intent.points.length === turn.count
        ? judgeOffer(game, intent.points, leniency)
        : notAllowed(
            'offer_count',
            `The offer holds ${intent.points.length}, but ${whatIsDue(turn)}`,
            { count: intent.points.length, turn },
          );
    case 'select':
      return turn.offers.includes(intent.point)
        ? { type: 'select', point: intent.point }
        : notAllowed('not_offered', `${intent.point} was not offered: ${whatIsDue(turn)}`, {
            point: intent.point,
            turn,
          });
  }
}

function judgeOffer(
  game: Game,
  points: readonly string[],
  leniency: Leniency,
): JudgedEvent | Refusal {
  const board = Board.from(game.settings.size, game.moves);
  const offeredAs = new Map<string, string>();
  for (const offer of points) {
    const point = emptyPoint(board, offer);
    if (point instanceof Refusal) return point;
    const shape = leniency.symmetricOffers ? offer : shapeAround(point, game.moves);
    const twin = offeredAs.get(shape);
    if (twin) {
      const cause =
        twin === offer
          ? `${offer} is offered twice`
          : `${twin} and ${offer} are the same move by symmetry`;
      return new Refusal('symmetric_offer', `${cause}. Replace one of them.`, {
        kind: twin === offer ? 'same_point' : 'symmetric_points',
        points: [twin, offer],
      });
    }
    offeredAs.set(shape, offer);
  }
  return { type: 'offer', points };
}
