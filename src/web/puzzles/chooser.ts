/** Which puzzles the visitor wants. The choice travels in the address from one puzzle to the next. */
import { type PuzzleFilters, readNextPuzzle } from '../api/puzzles';
import { session } from '../api/session';
import type { Catalogue, Puzzle } from '../api/types';
import { fill, html } from '../dom';
import { checkbox, field, form, select } from '../fields';
import { report } from '../notices';
import { goTo, places, presentQuery, withQuery } from '../places';
import { t, wordFor } from '../text/language';

const KINDS = ['vcf', 'vct'] as const;
/** The server picks by chance, so it may pick the puzzle that is on the board. */
const TRIES_FOR_ANOTHER = 4;

export function chosenFilters(catalogue: Catalogue): PuzzleFilters {
  const query = presentQuery();
  return {
    rules: catalogue.rules.find(({ name }) => name === query.get('rules'))?.name,
    kind: KINDS.find((kind) => kind === query.get('kind')),
    mine: (session !== null && query.get('mine') === 'true') || undefined,
  };
}

export const withFilters = (place: string, { rules, kind, mine }: PuzzleFilters): string =>
  withQuery(place, { rules, kind, mine: mine ? 'true' : undefined });

/** Where puzzles come from, for a visitor who has found none. */
export const howToGetPuzzles = ({ mine }: PuzzleFilters): HTMLElement =>
  html(
    'p',
    { class: 'quiet' },
    mine ? t.puzzles.sources.mine : t.puzzles.sources.all,
    t.sentenceGap,
    html('a', { href: places.archive }, t.puzzles.findGame),
  );

export function chooser(
  catalogue: Catalogue,
  shown: Puzzle | null,
  signal: AbortSignal,
): HTMLElement {
  let filters = chosenFilters(catalogue);
  const outcome = html('div', { class: 'no-puzzle', role: 'status' });

  function choose(change: PuzzleFilters): void {
    filters = { ...filters, ...change };
    const place = shown ? places.puzzle(shown.id) : places.puzzles;
    history.replaceState(history.state, '', withFilters(place, filters));
    fill(outcome);
  }

  async function goToNext(): Promise<void> {
    fill(outcome);
    for (let tries = 0; tries < TRIES_FOR_ANOTHER; tries++) {
      const next = await readNextPuzzle(filters, signal);
      if (!next) break;
      if (next.id !== shown?.id) return goTo(withFilters(places.puzzle(next.id), filters));
    }
    if (!shown) return goTo(location.hash);
    fill(outcome, html('strong', {}, t.puzzles.noOther), howToGetPuzzles(filters));
  }

  const ruleMenu = select(
    'puzzle-rules',
    [
      ['', t.archive.anyRules],
      ...catalogue.rules.map(({ name }) => [name, wordFor(t.rules, name)] as const),
    ],
    filters.rules ?? '',
    (rules) => choose({ rules: rules || undefined }),
  );
  const kindMenu = select(
    'puzzle-kind',
    [['', t.puzzles.anyKind], ...KINDS.map((kind) => [kind, t.puzzles.kinds[kind]] as const)],
    filters.kind ?? '',
    (kind) => choose({ kind: kind || undefined }),
  );
  return form(
    () => goToNext().catch(report),
    html('button', { id: 'next-puzzle' }, shown ? t.puzzles.next : t.puzzles.lookAgain),
    outcome,
    html('div', { class: 'row' }, field(t.home.rules, ruleMenu), field(t.puzzles.kind, kindMenu)),
    session &&
      checkbox('puzzle-mine', t.puzzles.mine, filters.mine === true, (mine) =>
        choose({ mine: mine || undefined }),
      ),
  );
}
