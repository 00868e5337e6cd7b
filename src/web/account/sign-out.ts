/** Signing out, which asks first if it would leave a game unattended. */
import { signOut } from '../api/accounts';
import { withdraw } from '../api/opponents';
import { seatsIn } from '../api/seats';
import { type GameSummary, isSeeking } from '../api/types';
import { ownGames } from '../live/own-games';
import { confirm, notify, report } from '../notices';
import { goTo, places } from '../places';
import { t } from '../text/language';

/** Games begun as a guest stay playable, and offers from others start only when they are accepted. */
const accountsGames = (): GameSummary[] =>
  ownGames.unfinished().filter((game) => seatsIn(game).some((seat) => game.players[seat].account));

const isOnTheClock = ({ status, clock }: GameSummary): boolean =>
  status === 'playing' && clock !== null;

/** A friend's game with no clock loses nothing by starting while the visitor is away. */
const mustNotStart = (game: GameSummary): boolean =>
  isSeeking(game) || (game.status === 'waiting' && game.clock !== null);

export async function askAndSignOut(signal: AbortSignal): Promise<void> {
  const running = accountsGames().filter(isOnTheClock).length;
  const waiting = accountsGames().filter(mustNotStart).length;
  const question = [
    running > 0 && t.account.clocksRun(running),
    waiting > 0 && t.account.callsOff(waiting),
    t.account.confirmSignOut,
  ]
    .filter(Boolean)
    .join(t.sentenceGap);
  if (running + waiting > 0 && !(await confirm(question, t.account.signOut, signal))) return;
  signOut(withdraw(accountsGames().filter(mustNotStart))).catch(report);
  goTo(places.home);
  notify(t.account.signedOut);
}
