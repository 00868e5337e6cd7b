/** The tab's title, and what the visitor must know on every screen about their own games. */
import { seatsIn } from '../api/memory';
import { type Game, otherSeat, SEATS } from '../api/types';
import { fill, html } from '../dom';
import { notify } from '../notices';
import { places } from '../places';
import { nameOf } from '../text/describe';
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
const isUrgent = (game: Game): boolean =>
  isOwnTurn(game) && (game.clock !== null || SEATS.every((seat) => !game.players[seat].computer));

const opponentIn = (game: Game): string => nameOf(game, otherSeat(seatsIn(game)[0]));

function draw(): void {
  const waiting = ownGames.unfinished().filter((game) => game.id !== shown?.id && isUrgent(game));
  const count = waiting.length > 0 ? `(${waiting.length}) ` : '';
  const headline = shown?.headline ?? (count && t.play.yourTurn);
  document.title = `${count}${headline && `${headline} · `}${t.title}`;

  const [first] = waiting;
  const link = first && linkToTurn(first, waiting.length - 1);
  // An equal link is left alone, so that a screen reader does not say it again.
  if (!alertArea.firstChild?.isEqualNode(link ?? null)) fill(alertArea, link);
}

const linkToTurn = (game: Game, others: number): HTMLElement =>
  html(
    'a',
    { href: places.game(game.id) },
    html('strong', {}, t.play.yourTurn),
    ' ',
    html('span', {}, t.home.turnAgainst(opponentIn(game), others)),
  );

ownGames.listen((game, before) => {
  const hasStarted = before?.status === 'waiting' && game?.status === 'playing';
  if (hasStarted && game.id !== shown?.id && seatsIn(game).length === 1)
    notify(t.home.joined(opponentIn(game)));
  draw();
});
