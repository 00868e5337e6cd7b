/** The buttons and keys that step through a game or a line. */
import { button, html, svg } from '../dom';
import { t } from '../text/language';

const STEPS = [
  { name: 'first', by: -Infinity, key: 'Home', icon: 'M4 3v10M12 3L7 8l5 5' },
  { name: 'back', by: -1, key: 'ArrowLeft', icon: 'M10 3L5 8l5 5' },
  { name: 'on', by: 1, key: 'ArrowRight', icon: 'M6 3l5 5-5 5' },
  { name: 'last', by: Infinity, key: 'End', icon: 'M12 3v10M4 3l5 5-5 5' },
] as const;

const USES_KEYS = 'input:not([type=checkbox]), select, textarea, dialog';

export function stepper(
  onStep: (by: number) => void,
  onEscape: () => void,
  signal: AbortSignal,
): HTMLElement {
  const onKey = (event: KeyboardEvent): void => {
    // With a modifier, an arrow is the browser's Back or Forward.
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    // A field, a dialog or a board that takes moves has its own use for these keys.
    if (event.defaultPrevented || document.activeElement?.closest(USES_KEYS)) return;
    if (event.key === 'Escape') onEscape();
    const step = STEPS.find(({ key }) => key === event.key);
    if (!step) return;
    event.preventDefault();
    onStep(step.by);
  };
  addEventListener('keydown', onKey, { signal });
  const buttons = STEPS.map(({ name, by, icon }) =>
    button(svg('svg', { viewBox: '0 0 16 16' }, svg('path', { d: icon })), () => onStep(by), {
      'aria-label': t.review.steps[name],
      title: t.review.steps[name],
    }),
  );
  return html('div', { class: 'buttons stepper' }, ...buttons);
}
