import { type Intent, moveIntent } from '../game/commands';
import { colorOf, type Game } from '../game/game';
import { turnOf } from '../game/turn';
import { opposite } from '../rules/color';
import { makePoint, PASS } from '../rules/point';
import type { GameRecord, OpeningClues } from './record';

/** What the record says happened next: its next stone, or the protocol's step that comes first. */
export function nextIntent(
  game: Game,
  moves: GameRecord['moves'],
  clues: OpeningClues | undefined,
): Intent {
  const { actions, player, count } = turnOf(game);
  const move = moves[game.moves.length];
  if (!clues || actions.includes('move'))
    return typeof move === 'string' ? moveIntent(move) : { type: 'move', point: move };

  const fifth = moves
    .slice(4, 5)
    .filter((point) => point !== PASS)
    .map((point) => (typeof point === 'string' ? point : makePoint(point, game.settings.size)));
  const fifths = [...fifth, ...clues.otherFifths];
  if (actions.includes('declare')) return { type: 'declare', count: 1 + clues.otherFifths.length };
  if (actions.includes('select')) return { type: 'select', point: fifth[0] };
  if (actions.includes('place_two') && clues.placesTwo) return { type: 'place_two' };
  const mustOffer = actions.length === 1 || (clues.otherFifths.length > 0 && count !== null);
  if (actions.includes('offer') && mustOffer) return { type: 'offer', points: fifths };

  // A list of swaps may stop short, once no more were taken.
  const isSwap = clues.swaps[colorChoices(game)] ?? false;
  const held = colorOf(game, player);
  return { type: 'choose_color', color: isSwap ? opposite(held) : held };
}

/** How many chances to swap have gone by. */
export const colorChoices = ({ events }: Game): number =>
  events.filter(({ type }) => type === 'choose_color').length;
