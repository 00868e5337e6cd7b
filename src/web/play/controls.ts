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
  vacantSeat,
} from '../api/types';
import { createGame } from '../api/writing';
import { button, type Child, html } from '../dom';
import { confirm, report } from '../notices';
import { goTo, places } from '../places';
import { nameInSentence } from '../text/describe';
import { t } from '../text/language';
import { backToTournament } from '../tournaments/links';
import type { LiveGame } from './live-game';

const PRIMARY = { class: 'primary' };

/** The opponent is the computer, or plays in the same browser. */
const hasNoRemoteOpponent = ({ game, seats }: LiveGame): boolean =>
  seats.length > 0 && SEATS.every((seat) => seats.includes(seat) || game.players[seat].computer);

export const canHaveRematch = (live: LiveGame): boolean =>
  live.seats.length === 1 &&
  !hasNoRemoteOpponent(live) &&
  !vacantSeat(live.game) &&
  !live.game.tournament;

/** The steps of an opening that take more than a point on the board. */
export function turnButtons(live: LiveGame, { actions, count, maxCount = 0 }: Turn): Child[] {
  const counts = Array.from({ length: maxCount }, (_, index) => index + 1);
  return actions.flatMap((action): Child[] => {
    switch (action) {
      case 'choose_color':
        return COLORS.map((color) =>
          button(t.play.take(t.colors[color]), () => live.advance({ type: action, color }), {
            class: `with-stone ${color}`,
          }),
        );
      case 'place_two':
        return [button(t.play.placeTwo, () => live.advance({ type: action }))];
      case 'declare':
        return counts.map((count) =>
          button(`${count}`, () => live.advance({ type: action, count })),
        );
      case 'offer':
        return [offerButton(live, count ?? 0)];
      default:
        return [];
    }
  });
}

function offerButton(live: LiveGame, count: number): HTMLElement {
  const points = [...live.marked];
  const send = (): void => live.advance({ type: 'offer', points });
  const disabled = points.length !== count;
  return button(t.play.sendOffer(points.length, count), send, { ...PRIMARY, disabled });
}

/** Open draw offers and takeback requests, with the answers if they are this browser's to give. */
export function proposals(live: LiveGame): Child[] {
  const { game, seats } = live;
  return (['draw', 'undo'] as const).map((kind) => {
    const asker = game.pending[kind];
    if (!asker || game.result) return null;
    const asked = otherSeat(asker);
    return html(
      'div',
      { class: 'proposal' },
      html('p', {}, t.play.asks[kind](nameInSentence(game, asker))),
      seats.includes(asked) &&
        html(
          'div',
          { class: 'buttons' },
          button(t.play.accept, () => live.send(asked, `accept_${kind}`), PRIMARY),
          button(t.play.decline, () => live.send(asked, `decline_${kind}`)),
        ),
    );
  });
}

export function anytimeButtons(live: LiveGame): Child[] {
  const { game, seats, ownTurn, signal } = live;
  if (game.status !== 'playing' || seats.length === 0) return [];
  // With both players in one browser, these act for whoever is to move. A takeback acts for whoever just moved.
  const seat = ownTurn?.player ?? seats[0];
  const lastMove = game.moves.at(-1);
  const lastMover = seats.length > 1 && lastMove ? seatOf(game, lastMove.color) : seat;
  const pass = async (): Promise<void> => {
    if (await confirm(t.play.confirmPass, t.play.pass, signal)) live.move('pass');
  };
  const resign = async (): Promise<void> => {
    const question = t.play.confirmResign(t.colors[game.players[seat].color]);
    if (await confirm(question, t.play.resign, signal)) live.send(seat, 'resign');
  };
  const action = (label: string, sender: Seat, type: AnytimeAction): HTMLElement =>
    button(label, () => live.send(sender, type), {
      id: type,
      disabled: !live.allows(sender, type),
    });
  return [
    hasNoRemoteOpponent(live) &&
      button(t.play.hint, () => live.hint ?? live.askForHint(), { disabled: !ownTurn }),
    game.takebacks && action(t.play.undo, lastMover, 'undo'),
    button(t.play.pass, pass, {
      disabled: !ownTurn?.actions.includes('pass') || live.sending !== undefined,
    }),
    action(t.play.offerDraw, seat, 'offer_draw'),
    // Before the first stone there is nothing to resign, as long as the game can still be called off.
    !lastMove && live.allows(seat, 'abort')
      ? action(t.play.abort, seat, 'abort')
      : button(t.play.resign, resign),
  ];
}

export function closingButtons(live: LiveGame): Child[] {
  const { game, signal } = live;
  const look = game.tournament ? 'button' : 'button primary';
  const review =
    game.moveCount > 0 && html('a', { class: look, href: places.review(game.id) }, t.play.review);
  if (game.tournament) return [backToTournament(game.tournament), review];
  return [
    review,
    hasNoRemoteOpponent(live)
      ? button(t.play.again, () => playAgain(game, signal).catch(report))
      : html('a', { class: 'button', href: places.home }, t.home.newGame),
  ];
}

async function playAgain(game: Game, signal: AbortSignal): Promise<void> {
  const { rules, size, opening, onForbidden, takebacks, access, visibility, players } = game;
  const [player1, player2] = SEATS.map((seat) => {
    const { name, computer, account } = players[seat];
    return account ? { account } : { name, computer };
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
