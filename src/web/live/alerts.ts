/** The tab's title, and what the visitor must know on every screen about their own games. */
import { html } from '../dom';
import { t } from '../text/language';

export const alertArea = html('div', { class: 'alerts' });

/** Called for each new screen. */
export function resetAlerts(): void {
  document.title = t.title;
}
