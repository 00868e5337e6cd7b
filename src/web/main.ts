/** The frame around the screens, and the choice of screen by address. */
import { profileScreen } from './account/profile';
import { settingsScreen } from './account/settings';
import { forAccounts, signInScreen, signUpScreen } from './account/sign-in';
import { analysisScreen } from './analysis/screen';
import { ownRefusal } from './api/own-refusal';
import { isFinal } from './api/request';
import { onSessionChange } from './api/session';
import { acceptDroppedFiles } from './archive/import-card';
import { drawImportProgress, importProgress } from './archive/import-progress';
import { archiveScreen } from './archive/screen';
import { button, fill, html } from './dom';
import { drawHeader, header } from './header';
import { challengeScreen, homeScreen } from './home/screen';
import { alertArea, resetAlerts } from './live/alerts';
import { moreScreen } from './more';
import { clearNotices, explain, noticeArea, report } from './notices';
import { isGameId, mayBeUsername, presentPlace, type Screen } from './places';
import { playScreen } from './play/screen';
import { nextPuzzleScreen, puzzleScreen } from './puzzles/screen';
import { leaderboardScreen } from './ratings/leaderboard';
import { replayScreen, reviewScreen } from './review/screen';
import { studiesScreen } from './studies/list-screen';
import { studyScreen } from './studies/screen';
import { t } from './text/language';
import { repeat } from './timers';
import { tournamentsScreen } from './tournaments/list-screen';
import { tournamentScreen } from './tournaments/screen';
import { restoreScroll } from './view-state';

const ofGame =
  (screen: Screen): Screen =>
  (signal, id) =>
    isGameId(id) ? screen(signal, id) : failure(ownRefusal(404, 'game_not_found'));

const ofAccount =
  (screen: Screen): Screen =>
  (signal, name) =>
    mayBeUsername(name) ? screen(signal, name) : failure(ownRefusal(404, 'account_not_found'));

const SCREENS = new Map<string, Screen>([
  ['archive', archiveScreen],
  ['game', ofGame(playScreen)],
  ['replay', ofGame(replayScreen)],
  ['review', ofGame(reviewScreen)],
  ['puzzles', nextPuzzleScreen],
  ['puzzle', puzzleScreen],
  ['more', moreScreen],
  ['analysis', analysisScreen],
  ['studies', studiesScreen],
  ['study', studyScreen],
  ['tournaments', tournamentsScreen],
  ['tournament', tournamentScreen],
  ['leaderboard', leaderboardScreen],
  ['player', ofAccount(profileScreen)],
  ['challenge', ofAccount(forAccounts(challengeScreen))],
  ['settings', settingsScreen],
  ['sign-in', signInScreen],
  ['sign-up', signUpScreen],
]);

const GAME_RETRY_MS = 3000;

const main = html('main');
let visit = new AbortController();

function failure(error: unknown): HTMLElement {
  const [headline, detail] = explain(error);
  return html(
    'section',
    { class: 'card failure', role: 'alert' },
    html('h1', {}, headline),
    html('p', {}, detail),
    button(t.tryAgain, showPlace),
  );
}

async function showPlace(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [name, id] = presentPlace();
  const screen = SCREENS.get(name) ?? homeScreen;

  document.documentElement.lang = t.locale;
  resetAlerts();
  drawHeader();
  drawImportProgress();
  clearNotices();
  fill(main, html('p', { class: 'loading' }, t.loading));
  const content = await Promise.resolve(screen(signal, id)).catch((error) => {
    if (signal.aborted) return null;
    // A clock may be running, and the player may not be looking, so a game is tried again unasked.
    if (name === 'game' && !isFinal(error)) repeat(GAME_RETRY_MS, signal, () => void showPlace());
    return failure(error);
  });
  if (signal.aborted) return;
  fill(main, content);
  restoreScroll(signal);
}

// The browser would scroll before the screen has loaded, while the page is still short.
history.scrollRestoration = 'manual';
document.body.append(header, alertArea, importProgress, main, noticeArea);
acceptDroppedFiles();
addEventListener('hashchange', () => void showPlace());
onSessionChange((wasRevoked) => {
  void showPlace();
  if (wasRevoked) report(ownRefusal(401, 'invalid_token', { kind: 'account_token' }));
});
void showPlace();
