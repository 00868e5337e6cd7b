/** The bar that follows an import on every screen, and then points to its report. */
import { button, html, setText } from '../dom';
import { isAtArchive, places } from '../places';
import { t } from '../text/language';
import { onImportChange, runningImport, stopImport } from './import-queue';

const text = html('span', { role: 'status' });
const bar = html('progress');
const link = html('a', { href: places.archive });
const stop = button(null, () => (runningImport() ? stopImport() : dismiss()));
let hasUnseenReport = false;

export const importProgress = html(
  'div',
  { class: 'import-progress', hidden: true },
  text,
  bar,
  link,
  stop,
);

function dismiss(): void {
  hasUnseenReport = false;
  drawImportProgress();
}

/** Its parts stay in place, so that Stop can be pressed and a board below it does not jump. */
export function drawImportProgress(): void {
  const run = runningImport();
  const isAtReport = isAtArchive();
  hasUnseenReport = !isAtReport && (hasUnseenReport || run !== null);
  importProgress.hidden = !run && !hasUnseenReport;
  link.hidden = isAtReport;
  setText(link, run?.question ? t.archive.encoding.check : t.archive.seeReport);
  setText(stop, run ? t.archive.stop : t.archive.close);
  bar.value = run ? run.done / Math.max(1, run.batch.total) : 1;
  bar.ariaLabel = t.archive.importTitle;
  if (!run) return setText(text, t.archive.ended);
  if (run.question) return setText(text, t.archive.encoding.waiting);

  const { done, batch, isServerBusy } = run;
  const count = t.archive.sending(Math.min(done + 1, batch.total), batch.total);
  setText(text, isServerBusy ? count + t.sentenceGap + t.archive.busy : count);
}

onImportChange(drawImportProgress);
