/**
 * Asks whether a file's names were read in the right encoding. It is a card on the Games screen
 * rather than a dialog, so that it cannot interrupt a visitor who has gone on to play.
 */
import type { DryRunReport } from '../api/types';
import { button, type Child, fill, html } from '../dom';
import { checkbox, field, select } from '../fields';
import { explain } from '../notices';
import { t } from '../text/language';
import { type Encoding, ENCODINGS } from './encodings';
import { type EncodingQuestion, onImportChange, runningImport } from './import-queue';

const NAMES_SHOWN = 12;
const BEYOND_ASCII = /\P{ASCII}/u;

export function encodingCard(signal: AbortSignal): HTMLElement {
  const card = html('section', { class: 'card stack', id: 'encoding-question', hidden: true });
  let shown: EncodingQuestion | undefined;
  function draw(): void {
    const question = runningImport()?.question;
    if (question === shown) return;
    shown = question;
    card.hidden = !question;
    fill(card, ...(question ? drawQuestion(question, signal) : []));
  }
  onImportChange(draw, signal);
  draw();
  return card;
}

function drawQuestion(
  { path, guess, preview, answer }: EncodingQuestion,
  signal: AbortSignal,
): Child[] {
  const words = t.archive.encoding;
  let encoding: Encoding | undefined;
  let isForRemainingFiles = false;
  let reading = new AbortController();
  const names = html('div', { class: 'names-as-read', role: 'status' }, ...drawNames(guess));
  const accept = button(words.accept, () => answer({ encoding, isForRemainingFiles }), {
    class: 'primary',
  });

  /** An encoding can be accepted only once its names are on the screen. */
  async function showAs(chosen: Encoding | ''): Promise<void> {
    reading.abort();
    reading = new AbortController();
    const wanted = AbortSignal.any([signal, reading.signal]);
    encoding = chosen || undefined;
    accept.disabled = true;
    fill(names, html('p', { class: 'quiet' }, t.loading));
    try {
      fill(names, ...drawNames(encoding ? await preview(encoding, wanted) : guess));
      accept.disabled = false;
    } catch (error) {
      if (!wanted.aborted) fill(names, html('p', {}, explain(error)[1]));
    }
  }

  const options = ENCODINGS.map((name) => [name, words.names[name]] as const);
  const menu = select(
    'encoding',
    [['', words.guess], ...options],
    '',
    (chosen) => void showAs(chosen),
  );
  return [
    html('h2', {}, words.title),
    html('strong', {}, html('bdi', {}, path)),
    html('p', { class: 'quiet' }, words.why),
    field(words.label, menu),
    names,
    hasRemainingFiles() &&
      checkbox('encoding-for-remaining', words.forRemaining, false, (isChecked) => {
        isForRemainingFiles = isChecked;
      }),
    html(
      'div',
      { class: 'buttons' },
      button(words.skip, () => answer(null)),
      accept,
    ),
  ];
}

function hasRemainingFiles(): boolean {
  const run = runningImport();
  return run !== null && run.done + 1 < run.batch.total;
}

/** A name in ASCII reads the same in every encoding, so such names are shown only if there are no others. */
function drawNames({ imported, failed }: DryRunReport): Child[] {
  const players = [...imported, ...failed].flatMap((game) => game.players);
  const all = [...new Set(players.map(({ name }) => name))];
  const telling = all.filter((name) => BEYOND_ASCII.test(name));
  const names = (telling.length > 0 ? telling : all)
    .slice(0, NAMES_SHOWN)
    .map((name) => html('bdi', {}, name));
  if (imported.length === 0) return [...names, html('p', {}, t.archive.encoding.noGames)];
  return [
    ...names,
    telling.length === 0 && html('p', {}, t.archive.encoding.noTellingNames),
    failed.length > 0 && html('p', {}, t.archive.encoding.unreadGames(failed.length)),
  ];
}
