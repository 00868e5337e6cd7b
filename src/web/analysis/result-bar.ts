/** How some games ended, as shares of a bar. */
import { html } from '../dom';
import { percent } from '../text/describe';
import { t } from '../text/language';

const RESULTS = ['black', 'draws', 'white'] as const;
/** A narrower part has no room for its number. */
const LEAST_NUMBERED_SHARE = 0.22;

export function resultBar(counts: Readonly<Record<(typeof RESULTS)[number], number>>): HTMLElement {
  const { black, white, draws } = counts;
  const label = t.analysis.explorer.results(black, draws, white);
  const parts = RESULTS.filter((result) => counts[result] > 0).map((result) => {
    const share = counts[result] / (black + white + draws);
    const text = share >= LEAST_NUMBERED_SHARE && `${percent(share)}%`;
    const part = html('span', { class: result }, text);
    part.style.width = `${100 * share}%`;
    return part;
  });
  return html(
    'span',
    { class: 'results', role: 'img', 'aria-label': label, title: label },
    ...parts,
  );
}
