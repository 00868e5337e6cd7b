/** Anyone's account, with its ratings and its games. */
import { listOwnGames } from '../api/accounts';
import { readAccount } from '../api/ratings';
import { listGames } from '../api/reading';
import { session } from '../api/session';
import type { Account } from '../api/types';
import { button, type Child, html } from '../dom';
import { gameRow, isWorthListing } from '../game-row';
import { fillByPages } from '../paged-list';
import { places, type Screen } from '../places';
import { ratingsCard } from '../ratings/ratings-card';
import { describeDate } from '../text/describe';
import { t } from '../text/language';
import { askAndSignOut } from './sign-out';

const isOwn = ({ username }: Account): boolean => username === session?.username;

export const profileScreen: Screen = async (signal, name) => {
  const account = await readAccount(name, signal);
  const [ratings, games] = await Promise.all([
    ratingsCard(account, signal),
    gamesCard(account, signal),
  ]);
  const about = html(
    'section',
    { class: 'card stack' },
    html(
      'div',
      {},
      html(
        'h1',
        { class: 'tagged' },
        html('bdi', {}, account.username),
        account.bot && html('span', { class: 'tag' }, t.account.bot),
      ),
      html('small', {}, t.account.since(describeDate(account.createdAt))),
    ),
    html('div', { class: 'buttons' }, ...actionsFor(account, signal)),
  );
  return html('div', { class: 'columns' }, html('div', { class: 'stack' }, about, ratings), games);
};

function actionsFor(account: Account, signal: AbortSignal): Child[] {
  if (!isOwn(account)) {
    const href = places.challenge(account.username);
    return [html('a', { class: 'button primary', href }, t.account.challenge)];
  }
  return [
    html('a', { class: 'button', href: places.settings }, t.account.settings),
    button(t.account.signOut, () => askAndSignOut(signal)),
  ];
}

async function gamesCard(account: Account, signal: AbortSignal): Promise<HTMLElement> {
  const list = html('ul', { class: 'games' });
  const foot = await fillByPages(
    list,
    async (cursor) => {
      const { games, nextCursor } = await (isOwn(account)
        ? listOwnGames({ cursor }, signal)
        : listGames({ account: account.username, cursor }, signal));
      return { rows: games.filter(isWorthListing).map((game) => gameRow(game)), nextCursor };
    },
    t.account.noGames,
  );
  const title = html('h2', {}, t.account.games);
  return html('section', { class: 'card', id: 'profile-games' }, title, list, foot);
}
