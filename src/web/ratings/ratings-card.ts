/** An account's rating in each rule set that it has played rated, with its history. */
import { readRatingHistory } from '../api/ratings';
import type { Account, Rating, Rules } from '../api/types';
import { html } from '../dom';
import { t, wordFor } from '../text/language';
import { ratingChart } from './chart';

export async function ratingsCard(
  { username, ratings }: Account,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const played = (Object.entries(ratings) as [Rules, Rating][]).sort(
    ([, a], [, b]) => b.games - a.games,
  );
  const figures = played.map(async ([rules, { rating, deviation, provisional, games }]) => {
    const { history } = await readRatingHistory(username, rules, signal);
    const facts = [`± ${deviation}`, t.ratings.games(games), provisional && t.ratings.provisional];
    return html(
      'figure',
      { class: 'rating' },
      html(
        'figcaption',
        {},
        html('span', {}, wordFor(t.rules, rules)),
        html('strong', {}, `${rating}`),
        html('small', {}, facts.filter(Boolean).join(' · ')),
      ),
      history.length > 0 && ratingChart(history.toReversed()),
    );
  });
  return html(
    'section',
    { class: 'card stack', id: 'ratings' },
    html('h2', {}, t.ratings.title),
    played.length === 0 && html('p', { class: 'quiet' }, t.ratings.none),
    ...(await Promise.all(figures)),
  );
}
