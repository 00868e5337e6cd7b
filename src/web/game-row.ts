/** A game as a line of a list. */
import { offeredSeat } from './api/seats';
import { type Color, COLORS, type GameSummary, seatOf } from './api/types';
import { html } from './dom';
import { places } from './places';
import {
  describeDayPlayed,
  describeOffer,
  describeOutcome,
  describeSettings,
  nameOf,
  namesWithoutColors,
} from './text/describe';
import { t, wordFor } from './text/language';

interface Named {
  readonly name: string;
  readonly color: Color | null;
}

export const playerNames = (players: readonly Named[]): HTMLElement =>
  html(
    'span',
    { class: 'names' },
    ...players.map(({ name, color }) =>
      // The stone stays outside the name, so that it is on the left whichever way that runs.
      html(
        'span',
        { class: color ? `with-stone ${color}` : 'without-stone' },
        html('bdi', {}, name),
      ),
    ),
  );

function playersOf(game: GameSummary): Named[] {
  const names = namesWithoutColors(game);
  if (names.length > 0) return names.map((name) => ({ name, color: null }));
  return COLORS.map((color) => ({ name: nameOf(game, seatOf(game, color)), color }));
}

function tagOf(game: GameSummary, isOwnTurn: boolean): HTMLElement {
  const tag = (look: string, text: string): HTMLElement =>
    html('span', { class: `tag ${look}` }, text);
  if (isOwnTurn) return tag('own-turn', t.play.yourTurn);
  if (offeredSeat(game)) return tag('own-turn', describeOffer(game));
  const { status, result } = game;
  return tag(status, result ? describeOutcome(result) : wordFor(t.home.statuses, status));
}

export function gameRow(game: GameSummary, { isOwnTurn = false, href = '' } = {}): HTMLElement {
  const { id, result } = game;
  const { event } = game.info;
  const facts = result ? [t.moves(game.moveCount), describeDayPlayed(game)].filter(Boolean) : [];
  return html(
    'li',
    {},
    html(
      'a',
      { class: 'game-row', href: href || (result ? places.replay(id) : places.game(id)) },
      playerNames(playersOf(game)),
      tagOf(game, isOwnTurn),
      html(
        'small',
        {},
        event && html('bdi', {}, event),
        event && ' · ',
        [describeSettings(game), ...facts].join(' · '),
      ),
    ),
  );
}

/** A game that was called off before its first stone has nothing to show. */
export const isWorthListing = (game: GameSummary): boolean => !game.result || game.moveCount > 0;
