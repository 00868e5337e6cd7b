/** The tab's title, and what the visitor must know on every screen about their own games. */
import { offeredSeat, seatsIn } from '../api/seats';
import { onSessionChange, revokedAccount } from '../api/session';
import {
  type GameSummary,
  isSeeking,
  otherSeat,
  reservedSeat,
  SEATS,
  vacantSeat,
} from '../api/types';
import { fill, html } from '../dom';
import { notify } from '../notices';
import { places, presentPlace } from '../places';
import { describeOffer, describeSettings, nameInSentence } from '../text/describe';
import { t } from '../text/language';
import { isOwnTurn, ownGames } from './own-games';

export const alertArea = html('div', { class: 'alerts', role: 'status' });

interface ShownGame {
  readonly id: string;
  readonly headline: string;
  /** A game that is being followed tells of a lost connection by itself. */
  readonly isLive: boolean;
}

interface Alert {
  readonly headline: string;
  readonly detail: string;
  readonly href?: string;
}

let shown: ShownGame | null = null;
/** Whether this tab was signed out without asking, and the visitor has not yet seen the form to sign in. */
let isSignInDue = false;

/** Called for each new screen. */
export function resetAlerts(): void {
  shown = null;
  if (presentPlace()[0] === 'sign-in') isSignInDue = false;
  ownGames.refresh();
}

export function showInTitle(game: ShownGame): void {
  shown = game;
  draw();
}

const isBetweenPeople = ({ players }: GameSummary): boolean =>
  SEATS.every((seat) => !players[seat].computer);

/** The computer does not mind waiting, unless there is a clock. */
const isUrgent = (game: GameSummary): boolean =>
  isOwnTurn(game) && (game.clock !== null || isBetweenPeople(game));

/** The opponent's first move is due, and the visitor's turn may come at any moment. */
const hasJustBegun = (game: GameSummary): boolean =>
  game.status === 'playing' &&
  game.moveCount === 0 &&
  seatsIn(game).length === 1 &&
  isBetweenPeople(game) &&
  !isOwnTurn(game);

const isTimed = ({ clock }: GameSummary): boolean => clock !== null;

const deadlineOf = ({ clock }: GameSummary): number =>
  clock?.deadline ? Date.parse(clock.deadline) : Number.MAX_SAFE_INTEGER;

const opponentIn = (game: GameSummary): string =>
  nameInSentence(game, otherSeat(offeredSeat(game) ?? seatsIn(game)[0]));

/** The most pressing first. A game with no clock can wait for days, and must not hide an offer all that time. */
function gamesThatCall(): GameSummary[] {
  const elsewhere = ownGames.unfinished().filter((game) => game.id !== shown?.id);
  const turns = elsewhere.filter(isUrgent).sort((a, b) => deadlineOf(a) - deadlineOf(b));
  const inPlay = [...turns, ...elsewhere.filter(hasJustBegun)];
  return [
    ...inPlay.filter(isTimed),
    ...elsewhere.filter(offeredSeat),
    ...inPlay.filter((game) => !isTimed(game)),
  ];
}

function alertOfGames([game, ...others]: readonly GameSummary[]): Alert {
  const [href, opponent] = [places.game(game.id), opponentIn(game)];
  if (offeredSeat(game))
    return { headline: describeOffer(game), detail: t.offers.from(opponent), href };
  if (!isOwnTurn(game))
    return { headline: t.alerts.begun, detail: t.alerts.against(opponent), href };
  const detail = t.home.turnAgainst(opponent, others.filter(isOwnTurn).length);
  return { headline: t.play.yourTurn, detail, href };
}

function chooseAlert(games: readonly GameSummary[]): Alert | null {
  const ofGames = games.length > 0 ? alertOfGames(games) : null;
  if (ownGames.isOffline && !shown?.isLive)
    return { headline: t.alerts.offline, ...ofGames, detail: t.alerts.reconnecting };
  if (ofGames || !isSignInDue || !revokedAccount()) return ofGames;
  return {
    headline: t.alerts.signedOut,
    detail: t.account.signIn,
    href: places.signIn(location.hash),
  };
}

function draw(): void {
  const games = gamesThatCall();
  const alert = chooseAlert(games);
  const count = games.length > 0 ? `(${games.length}) ` : '';
  const headline = shown?.headline ?? alert?.headline ?? '';
  document.title = `${count}${headline && `${headline} · `}${t.title}`;

  const link = alert && linkTo(alert);
  // An equal link is left alone, so that a screen reader does not say it again.
  if (!alertArea.firstChild?.isEqualNode(link)) fill(alertArea, link);
}

const linkTo = ({ href, headline, detail }: Alert): HTMLElement =>
  html('a', { href }, html('strong', {}, headline), ' ', html('span', {}, detail));

/** Whether the visitor was waiting for an opponent in a game that this tab does not show, and no longer is. */
const isEndOfWait = (game: GameSummary, before: GameSummary): boolean =>
  before.status === 'waiting' &&
  game.status !== 'waiting' &&
  game.id !== shown?.id &&
  [before, game].every((state) => seatsIn(state).length === 1);

function describeEndOfWait(game: GameSummary, before: GameSummary): string {
  if (!vacantSeat(game)) return t.home.joined(opponentIn(game));
  if (isSeeking(before)) return t.offers.searchEnded(describeSettings(game));
  return reservedSeat(game) ? t.offers.cameToNothing(opponentIn(game)) : t.offers.nobodyFound;
}

ownGames.listen((game, before) => {
  if (game && before && isEndOfWait(game, before)) notify(describeEndOfWait(game, before));
  draw();
});
onSessionChange((wasRevoked) => (isSignInDue = wasRevoked));
