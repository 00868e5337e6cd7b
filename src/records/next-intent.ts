import { type Intent, moveIntent } from '../game/commands';
import { colorOf, type Game } from '../game/game';
import { turnOf } from '../game/turn';
import { opposite } from '../rules/color';
import { makePoint, PASS } from '../rules/point';
import type { GameRecord, OpeningDetails } from './record';

/**
 * Works out the record's next action: its next stone, or a step of the opening protocol that must
 * come before that stone.
 */
export function nextIntent(
  game: Game,
  moves: GameRecord['moves'],
  openingDetails: OpeningDetails | undefined,
): Intent {
  const { actions, player, count } = turnOf(game);
  const move = moves[game.moves.length];
  if (!openingDetails || actions.includes('move'))
    return typeof move === 'string' ? moveIntent(move) : { type: 'move', point: move };

  const fifth = moves
    .slice(4, 5)
    .filter((point) => point !== PASS)
    .map((point) => (typeof point === 'string' ? point : makePoint(point, game.settings.size)));
  const fifths = [...fifth, ...openingDetails.otherFifths];
  if (actions.includes('declare'))
    return { type: 'declare', count: 1 + openingDetails.otherFifths.length };
  if (actions.includes('select')) return { type: 'select', point: fifth[0] };
  if (actions.includes('place_two') && openingDetails.placesTwo) return { type: 'place_two' };
  const mustOffer =
    actions.length === 1 || (openingDetails.otherFifths.length > 0 && count !== null);
  if (actions.includes('offer') && mustOffer) return { type: 'offer', points: fifths };

  // A file may leave out the last entries of its list of swaps if none of them was taken.
  const isSwap = openingDetails.swaps[countColorChoices(game)] ?? false;
  const held = colorOf(game, player);
  return { type: 'choose_color', color: isSwap ? opposite(held) : held };
}

/** How many chances to swap have gone by. */
export const countColorChoices = ({ events }: Game): number =>
  events.filter(({ type }) => type === 'choose_color').length;
