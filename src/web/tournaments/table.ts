/** What a tournament's tables have in common. */
import { type Child, html } from '../dom';
import { t } from '../text/language';

/** A table that is too wide scrolls, also by keyboard, and the page does not. */
export const scrollingTable = (look: string, label: string, ...parts: Child[]): HTMLElement =>
  html(
    'div',
    { class: 'scrolling', role: 'group', 'aria-label': label, tabindex: 0 },
    html('table', { class: look, 'aria-label': label }, ...parts),
  );

export const columnHead = (label: Child, look?: string): HTMLElement =>
  html('th', { scope: 'col', class: look }, label);

export const entrantHead = (name: Child, isWithdrawn?: boolean): HTMLElement =>
  html(
    'th',
    { scope: 'row', class: 'name' },
    name,
    isWithdrawn && html('small', {}, ` ${t.tournaments.entrants.withdrawn}`),
  );
