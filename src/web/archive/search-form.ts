/** The controls of a search. It starts as soon as one changes, or the typing pauses. */
import { session } from '../api/session';
import type { Catalogue } from '../api/types';
import { html, setText } from '../dom';
import { field, form, input, segments, select } from '../fields';
import { t, wordFor } from '../text/language';
import { namedOpenings, type Search } from './search';

const TYPING_PAUSE_MS = 250;
/** Without it, a date field takes years of six digits. */
const LAST_DATE = '9999-12-31';

const countFilters = ({ rules, openingName, playedSince, playedUntil, sort }: Search): number =>
  [rules, openingName, playedSince, playedUntil, sort].filter(Boolean).length;

export function searchForm(
  catalogue: Catalogue,
  search: Search,
  onSearch: (search: Search) => void,
  signal: AbortSignal,
): HTMLElement {
  const summary = html('summary', {}, t.search.filters(countFilters(search)));
  let timer: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener('abort', () => clearTimeout(timer));

  function change(chosen: Search, delayMs = 0): void {
    search = { ...search, ...chosen };
    setText(summary, t.search.filters(countFilters(search)));
    clearTimeout(timer);
    timer = setTimeout(() => onSearch(search), delayMs);
  }

  const words = html('input', {
    id: 'words',
    type: 'search',
    value: search.q,
    maxlength: catalogue.limits.noteLength,
    placeholder: t.search.words,
    'aria-label': t.search.words,
  });
  const takeWords = (delayMs: number): void =>
    change({ q: words.value.trim() || undefined }, delayMs);
  // While an input method is composing, the field holds a spelling such as pinyin, and not yet the name.
  words.addEventListener('input', (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) takeWords(TYPING_PAUSE_MS);
  });
  words.addEventListener('compositionend', () => takeWords(TYPING_PAUSE_MS));

  const date = (name: 'playedSince' | 'playedUntil'): HTMLElement =>
    field(
      t.search[name],
      input({ id: name, type: 'date', max: LAST_DATE, value: search[name] ?? '' }, (day) =>
        change({ [name]: day || undefined }, TYPING_PAUSE_MS),
      ),
    );
  const ruleMenu = select(
    'rules',
    [
      ['', t.archive.anyRules],
      ...catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const),
    ],
    search.rules ?? '',
    (rules) => change({ rules: rules || undefined }),
  );
  const openingMenu = select(
    'opening-name',
    [
      ['', t.search.anyOpening],
      ...namedOpenings(catalogue).map(
        (each) => [each.code, `${each.code} ${t.openingName(each)}`] as const,
      ),
    ],
    search.openingName ?? '',
    (code) => change({ openingName: code || undefined }),
  );
  const orderMenu = select(
    'order',
    [
      ['created', t.search.orders.created],
      ['played', t.search.orders.played],
    ],
    search.sort ?? 'created',
    (sort) => change({ sort: sort === 'played' ? sort : undefined }),
  );

  return form(
    () => Promise.resolve(takeWords(0)),
    session &&
      segments('whose', t.search.whose, t.search.owners, search.whose ?? 'everyone', (whose) =>
        change({ whose: whose === 'everyone' ? undefined : whose }),
      ),
    html('div', { class: 'search' }, words, html('button', {}, t.archive.search)),
    html(
      'details',
      { open: countFilters(search) > 0 },
      summary,
      html(
        'div',
        { class: 'filters' },
        field(t.home.rules, ruleMenu),
        field(t.search.opening, openingMenu),
        date('playedSince'),
        date('playedUntil'),
        field(t.search.order, orderMenu),
      ),
    ),
  );
}
