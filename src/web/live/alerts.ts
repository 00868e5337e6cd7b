/** The tab's title, and what the visitor must know on every screen about their own games. */
import { offeredSeat, seatsIn } from '../api/seats';
import { type GameSummary, otherSeat, reservedSeat, SEATS, vacantSeat } from '../api/types';
import { fill, html } from '../dom';
import { notify } from '../notices';
import { places } from '../places';
import { describeOffer, nameOf } from '../text/describe';
import { t } from '../text/language';
import { isOwnTurn, ownGames } from './own-games';

export const alertArea = html('div', { class: 'alerts', role: 'status' });

/** The game that this tab shows, and the headline for it. */
let shown: { readonly id: string; readonly headline: string } | null = null;

/** Called for each new screen. */
export function resetAlerts(): void {
  shown = null;
  ownGames.refresh();
}

export function showInTitle(id: string, headline: string): void {
  shown = { id, headline };
  draw();
}

/** The computer does not mind waiting, unless there is a clock. */
const isUrgent = (game: GameSummary): boolean =>
  isOwnTurn(game) && (game.clock !== null || SEATS.every((seat) => !game.players[seat].computer));

const opponentIn = (game: GameSummary): string =>
  nameOf(game, otherSeat(offeredSeat(game) ?? seatsIn(game)[0]));

function draw(): void {
  const elsewhere = ownGames.unfinished().filter((game) => game.id !== shown?.id);
  const [turns, offers] = [elsewhere.filter(isUrgent), elsewhere.filter(offeredSeat)];
  // A turn with no clock can wait for days, and must not hide an offer all that time.
  const first = turns.find(({ clock }) => clock) ?? offers.at(0) ?? turns.at(0);
  const words = first && wordsFor(first, turns.length - 1);
  const count = first ? `(${turns.length + offers.length}) ` : '';
  const headline = shown?.headline ?? words?.[0] ?? '';
  document.title = `${count}${headline && `${headline} · `}${t.title}`;

  const link = words && linkTo(first, words);
  // An equal link is left alone, so that a screen reader does not say it again.
  if (!alertArea.firstChild?.isEqualNode(link ?? null)) fill(alertArea, link);
}

const wordsFor = (game: GameSummary, otherTurns: number): [string, string] =>
  offeredSeat(game)
    ? [describeOffer(game), t.offers.from(opponentIn(game))]
    : [t.play.yourTurn, t.home.turnAgainst(opponentIn(game), otherTurns)];

const linkTo = ({ id }: GameSummary, [headline, rest]: [string, string]): HTMLElement =>
  html('a', { href: places.game(id) }, html('strong', {}, headline), ' ', html('span', {}, rest));

/** What became of a game in which the visitor was waiting for an opponent. */
function describeEndOfWait(game: GameSummary): string {
  if (!vacantSeat(game)) return t.home.joined(opponentIn(game));
  return reservedSeat(game) ? t.offers.cameToNothing(opponentIn(game)) : t.offers.nobodyFound;
}

ownGames.listen((game, before) => {
  const wasWaiting = before?.status === 'waiting' && seatsIn(before).length === 1;
  if (wasWaiting && game && game.status !== 'waiting' && game.id !== shown?.id)
    if (seatsIn(game).length === 1) notify(describeEndOfWait(game));
  draw();
});
