/** A game as a line of a list. */
import { COLORS, type GameSummary, seatOf } from './api/types';
import { html } from './dom';
import { places } from './places';
import { describeDate, describeOutcome, describeSettings, nameOf } from './text/describe';
import { t, wordFor } from './text/language';

export function gameRow(game: GameSummary, { isOwnTurn = false } = {}): HTMLElement {
  const { id, result, info } = game;
  const [black, white] = COLORS.map((color) =>
    html('bdi', { class: `with-stone ${color}` }, nameOf(game, seatOf(game, color))),
  );
  const facts = result
    ? [t.moves(game.moveCount), describeDate(info.playedAt ?? game.createdAt)]
    : [];
  return html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href: result ? places.replay(id) : places.game(id) },
      html('span', { class: 'names' }, black, white),
      html(
        'span',
        { class: `tag ${isOwnTurn ? 'own-turn' : game.status}` },
        isOwnTurn
          ? t.play.yourTurn
          : result
            ? describeOutcome(result)
            : wordFor(t.home.statuses, game.status),
      ),
      html('small', {}, [describeSettings(game), ...facts].join(' · ')),
    ),
  );
}

/** A game that was called off before its first stone has nothing to show. */
export const hasSubstance = (game: GameSummary): boolean => !game.result || game.moveCount > 0;
