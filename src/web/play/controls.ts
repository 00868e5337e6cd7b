/** The buttons of a game: one for each of `turn.actions`, and those that do not wait for the turn. */
import {
  type AnytimeAction,
  COLORS,
  type Game,
  otherSeat,
  type Seat,
  SEATS,
  seatOf,
  type Turn,
} from '../api/types';
import { createGame } from '../api/writing';
import { button, type Child, html } from '../dom';
import { confirm, report } from '../notices';
import { goTo, places } from '../places';
import { nameOf } from '../text/describe';
import { t } from '../text/language';
import type { Table } from './table';

const PRIMARY = { class: 'primary' };

/** Nobody else is at the table: the opponent is the computer, or sits at the same board. */
const isAlone = ({ game, seats }: Table): boolean =>
  seats.length > 0 && SEATS.every((seat) => seats.includes(seat) || game.players[seat].computer);

/** The steps of an opening that take more than a point on the board. */
export function turnButtons(table: Table, { actions, count, maxCount = 0 }: Turn): Child[] {
  const counts = Array.from({ length: maxCount }, (_, index) => index + 1);
  return actions.flatMap((action): Child[] => {
    switch (action) {
      case 'choose_color':
        return COLORS.map((color) =>
          button(t.play.take(t.colors[color]), () => table.advance({ type: action, color }), {
            class: `with-stone ${color}`,
          }),
        );
      case 'place_two':
        return [button(t.play.placeTwo, () => table.advance({ type: action }))];
      case 'declare':
        return counts.map((count) =>
          button(`${count}`, () => table.advance({ type: action, count })),
        );
      case 'offer':
        return [offerButton(table, count ?? 0)];
      default:
        return [];
    }
  });
}

function offerButton(table: Table, count: number): HTMLElement {
  const points = [...table.marked];
  const send = (): void => table.advance({ type: 'offer', points });
  const disabled = points.length !== count;
  return button(t.play.sendOffer(points.length, count), send, { ...PRIMARY, disabled });
}

/** Open draw offers and takeback requests, with the answers if they are this browser's to give. */
export function proposals(table: Table): Child[] {
  const { game, seats } = table;
  return (['draw', 'undo'] as const).map((kind) => {
    const asker = game.pending[kind];
    if (!asker || game.result) return null;
    const asked = otherSeat(asker);
    return html(
      'div',
      { class: 'proposal' },
      html('p', {}, t.play.asks[kind](nameOf(game, asker))),
      seats.includes(asked) &&
        html(
          'div',
          { class: 'buttons' },
          button(t.play.accept, () => table.send(asked, `accept_${kind}`), PRIMARY),
          button(t.play.decline, () => table.send(asked, `decline_${kind}`)),
        ),
    );
  });
}

export function standingButtons(table: Table): Child[] {
  const { game, seats, ownTurn, signal } = table;
  if (game.status !== 'playing' || seats.length === 0) return [];
  // At one board these speak for whoever is to play, and a takeback for whoever just did.
  const seat = ownTurn?.player ?? seats[0];
  const lastMove = game.moves.at(-1);
  const lastMover = seats.length > 1 && lastMove ? seatOf(game, lastMove.color) : seat;
  const pass = async (): Promise<void> => {
    if (await confirm(t.play.confirmPass, t.play.pass, signal)) table.move('pass');
  };
  const resign = async (): Promise<void> => {
    const question = t.play.confirmResign(t.colors[game.players[seat].color]);
    if (await confirm(question, t.play.resign, signal)) table.send(seat, 'resign');
  };
  const action = (label: string, sender: Seat, type: AnytimeAction): HTMLElement =>
    button(label, () => table.send(sender, type), {
      id: type,
      disabled: !table.allows(sender, type),
    });
  return [
    isAlone(table) &&
      button(t.play.hint, () => table.hint ?? table.askForHint(), { disabled: !ownTurn }),
    game.takebacks && action(t.play.undo, lastMover, 'undo'),
    button(t.play.pass, pass, {
      disabled: !ownTurn?.actions.includes('pass') || table.sending !== undefined,
    }),
    action(t.play.offerDraw, seat, 'offer_draw'),
    // Before the first stone there is nothing to resign, as long as the game can still be called off.
    !lastMove && table.allows(seat, 'abort')
      ? action(t.play.abort, seat, 'abort')
      : button(t.play.resign, resign),
  ];
}

export function closingButtons(table: Table): Child[] {
  const { game, signal } = table;
  return [
    game.moveCount > 0 &&
      html('a', { class: 'button primary', href: places.review(game.id) }, t.play.review),
    isAlone(table)
      ? button(t.play.again, () => playAgain(game, signal).catch(report))
      : html('a', { class: 'button', href: places.home }, t.home.newGame),
  ];
}

async function playAgain(game: Game, signal: AbortSignal): Promise<void> {
  const { rules, size, opening, onForbidden, takebacks, access, visibility, players } = game;
  const [player1, player2] = SEATS.map((seat) => {
    const { name, computer } = players[seat];
    return { name, computer };
  });
  const clock = game.clock && {
    initialMs: game.clock.initialMs,
    incrementMs: game.clock.incrementMs || null,
    perMoveMs: game.clock.perMoveMs,
  };
  const settings = { rules, size, opening, onForbidden, takebacks, access, visibility, clock };
  const { id } = await createGame({ ...settings, player1, player2 }, signal);
  goTo(places.game(id));
}
