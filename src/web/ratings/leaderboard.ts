/** The accounts by rating, for one rule set at a time. */
import { readLeaderboard } from '../api/ratings';
import { readCatalogue } from '../api/reading';
import { session } from '../api/session';
import type { Leaderboard } from '../api/types';
import { fill, html } from '../dom';
import { checkbox, field, select } from '../fields';
import { report } from '../notices';
import { fillByPages } from '../paged-list';
import { places, type Screen } from '../places';
import { t, wordFor } from '../text/language';
import { keepForEntry } from '../view-state';

export const leaderboardScreen: Screen = async (signal) => {
  const catalogue = await readCatalogue(signal);
  signal.throwIfAborted();
  const view = keepForEntry('view', { rules: catalogue.rules[0].name, provisional: false });
  const results = html('div', { class: 'stack' });

  async function load(): Promise<void> {
    const query = view.value;
    const body = html('tbody');
    const foot = await fillByPages(
      body,
      async (cursor) => {
        const { accounts, nextCursor } = await readLeaderboard({ ...query, cursor }, signal);
        return { rows: accounts.map(row), nextCursor };
      },
      query.provisional ? t.ratings.nobody : t.ratings.nobodySettled,
    );
    // The visitor may have chosen again meanwhile.
    if (query === view.value) fill(results, body.hasChildNodes() && table(body), foot);
  }
  function change(choice: Partial<typeof view.value>): void {
    view.value = { ...view.value, ...choice };
    load().catch(report);
  }

  await load();
  const options = catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const);
  return html(
    'section',
    { class: 'card stack leaderboard' },
    html('h1', {}, t.ratings.leaderboard),
    field(
      t.home.rules,
      select('rules', options, view.value.rules, (rules) => change({ rules })),
    ),
    checkbox('provisional', t.ratings.withProvisional, view.value.provisional, (provisional) =>
      change({ provisional }),
    ),
    results,
  );
};

function table(body: HTMLElement): HTMLElement {
  const heads = t.ratings.columns.map((name) => html('th', { scope: 'col' }, name));
  return html('table', {}, html('thead', {}, html('tr', {}, ...heads)), body);
}

function row(account: Leaderboard['accounts'][number]): HTMLElement {
  const { rank, username, bot, rating, provisional, games } = account;
  return html(
    'tr',
    { 'aria-current': username === session?.username && 'true' },
    html('td', {}, `${rank}`),
    html(
      'td',
      {},
      html('a', { href: places.profile(username) }, html('bdi', {}, username)),
      ' ',
      bot && html('span', { class: 'tag' }, t.account.bot),
    ),
    html('td', {}, `${rating}${provisional ? '?' : ''}`),
    html('td', {}, `${games}`),
  );
}
