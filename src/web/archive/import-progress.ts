/** The bar that follows an import on every screen, and then points to its report. */
import { button, html, setText } from '../dom';
import { places } from '../places';
import { t } from '../text/language';
import { onImportChange, runningImport, stopImport } from './import-queue';

const text = html('span', { role: 'status' });
const bar = html('progress');
const link = html('a', { href: places.archive });
const stop = button(null, stopImport);
let hasUnseenReport = false;

export const importProgress = html(
  'div',
  { class: 'import-progress', hidden: true },
  text,
  bar,
  link,
  stop,
);

/** Its parts stay in place, so that Stop can be pressed while the numbers change. */
export function drawImportProgress(): void {
  const run = runningImport();
  const isAtReport = location.hash === places.archive;
  hasUnseenReport = !isAtReport && (hasUnseenReport || run !== null);
  importProgress.hidden = !run && !hasUnseenReport;
  bar.hidden = stop.hidden = !run;
  link.hidden = isAtReport;
  setText(link, t.archive.seeReport);
  setText(stop, t.archive.stop);
  if (!run) return setText(text, t.archive.ended);

  const { done, batch, isServerBusy } = run;
  const count = t.archive.sending(Math.min(done + 1, batch.total), batch.total);
  setText(text, isServerBusy ? count + t.sentenceGap + t.archive.busy : count);
  bar.ariaLabel = t.archive.importTitle;
  bar.value = done / Math.max(1, batch.total);
}

onImportChange(drawImportProgress);
