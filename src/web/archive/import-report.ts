/** The report of the last import: what became of each game, file by file, with the failures first. */
import type { FailedImport } from '../api/types';
import { button, type Child, fill, html, setText } from '../dom';
import { select } from '../fields';
import { playerNames } from '../game-row';
import { places } from '../places';
import { t, wordFor } from '../text/language';
import { describeProblem } from '../text/problems';
import { keepForEntry } from '../view-state';
import { type ImportedGame, isLogSaved, type LoggedFile } from './import-log';
import { type Batch, closeReport, filesOf, lastBatch, runningImport } from './import-queue';
import { drawWithImports, LongList } from './long-list';

const FATES = ['new', 'duplicate', 'failed'] as const;
type Fate = (typeof FATES)[number];

interface Line {
  readonly file: LoggedFile;
  readonly fate: Fate;
  /** Absent where the line is about the whole file. */
  readonly game?: ImportedGame | FailedImport;
}

export const describeWarnings = (warnings: readonly string[]): string =>
  warnings.map((warning) => wordFor(t.archive.warnings, warning)).join(t.sentenceGap);

export function reportCard(signal: AbortSignal): HTMLElement {
  const filter = keepForEntry<Fate | ''>('report filter', '');
  const list = new LongList('report', drawLine);
  const summary = html('strong');
  const remarks = html('div', { class: 'remarks' });
  const close = button(t.archive.closeReport, closeReport);
  const options = FATES.map((fate) => [fate, t.archive.fates[fate]] as const);
  const menu = select(
    'report-filter',
    [['', t.archive.anyFate], ...options],
    filter.value,
    (fate) => {
      filter.value = fate;
      list.shorten();
      draw();
    },
  );
  menu.ariaLabel = t.archive.filter;
  const card = html(
    'section',
    { class: 'card stack', id: 'report' },
    html('h2', {}, t.archive.report),
    summary,
    remarks,
    html('div', { class: 'buttons' }, menu, close),
    list.element,
  );

  function draw(): void {
    const batch = lastBatch();
    card.hidden = !batch;
    if (!batch) return;
    const files = filesOf(batch);
    const lines = [...files.filter(hasFailure), ...files.filter((file) => !hasFailure(file))]
      .flatMap(linesOf)
      .filter(({ fate }) => !filter.value || fate === filter.value);
    setText(summary, t.archive.summary(files.length, describeCounts(files)));
    fill(remarks, ...remarksOn(batch, files));
    close.hidden = runningImport() !== null;
    list.show(lines);
  }
  drawWithImports(draw, signal);
  return card;
}

const failureCount = ({ failed, moreFailed = 0, fault }: LoggedFile): number =>
  failed.length + moreFailed + (fault ? 1 : 0);

const hasFailure = (file: LoggedFile): boolean => failureCount(file) > 0;

function describeCounts(files: readonly LoggedFile[]): string {
  const games = files.flatMap(({ imported }) => imported);
  const duplicates = games.filter(({ duplicate }) => duplicate).length;
  const failures = files.reduce((sum, file) => sum + failureCount(file), 0);
  return t.archive.counts(games.length - duplicates, duplicates, failures);
}

function remarksOn({ total, skipped }: Batch, files: readonly LoggedFile[]): Child[] {
  const unfinished = runningImport() ? 0 : total - files.length;
  return [
    unfinished > 0 && t.archive.unfinished(unfinished),
    skipped > 0 && t.archive.skipped(skipped),
    !isLogSaved() && t.archive.unsaved,
  ].map((remark) => remark && html('p', {}, remark));
}

const linesOf = (file: LoggedFile): Line[] => [
  ...file.failed.map((game): Line => ({ file, game, fate: 'failed' })),
  ...(file.fault || file.moreFailed ? [{ file, fate: 'failed' } as const] : []),
  ...file.imported.map((game): Line => ({
    file,
    game,
    fate: game.duplicate ? 'duplicate' : 'new',
  })),
];

function describeLine({ file: { fault, moreFailed = 0 }, game }: Line): string {
  if (game) return 'id' in game ? describeWarnings(game.warnings) : describeProblem(game);
  if (!fault) return t.archive.moreFailed(moreFailed);
  if (fault === 'unopened') return t.archive.unopened;
  if (fault === 'skipped') return t.archive.encoding.skipped;
  return fault === 'unreachable' ? t.archive.unreachable : describeProblem(fault);
}

/** A file with only one line needs no counts, since that line's tag says the same. */
function drawFileHeading(file: LoggedFile): HTMLElement {
  const hasSeveralGames = file.imported.length + failureCount(file) > 1;
  const counts = hasSeveralGames && html('small', {}, describeCounts([file]));
  return html('h3', {}, html('bdi', {}, file.path), counts);
}

function drawLine(line: Line, previous?: Line): HTMLElement {
  const { file, game, fate } = line;
  const place = game ? t.archive.game(game.index + 1) : !!file.fault && t.archive.wholeFile;
  const isNamed = game !== undefined && game.players.length > 0;
  const parts = [
    isNamed ? playerNames(game.players) : html('span', { class: 'names' }, place),
    html('span', { class: `tag fate-${fate}` }, t.archive.fates[fate]),
    html('small', {}, [isNamed && place, describeLine(line)].filter(Boolean).join(' · ')),
  ];
  return html(
    'li',
    {},
    file !== previous?.file && drawFileHeading(file),
    game && 'id' in game
      ? html('a', { class: 'game-row', href: places.replay(game.id) }, ...parts)
      : html('div', { class: 'game-row' }, ...parts),
  );
}
