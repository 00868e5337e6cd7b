/** A puzzle on its board, and the way to the next one. */
import { readNextPuzzle, readPuzzle } from '../api/puzzles';
import { readCatalogue } from '../api/reading';
import { session } from '../api/session';
import type { Catalogue, Puzzle } from '../api/types';
import { Board } from '../board/board';
import { fill, html, setText } from '../dom';
import { places, redirect, type Screen } from '../places';
import { stepper } from '../review/stepper';
import { t, wordFor } from '../text/language';
import { Attempt } from './attempt';
import { chooser, chosenFilters, howToGetPuzzles, withFilters } from './chooser';
import { buttonsOf, statusOf } from './status';

export const nextPuzzleScreen: Screen = async (signal) => {
  const catalogue = await readCatalogue(signal);
  const filters = chosenFilters(catalogue);
  const puzzle = await readNextPuzzle(filters, signal);
  signal.throwIfAborted();
  if (puzzle) return redirect(withFilters(places.puzzle(puzzle.id), filters));
  const isNarrowed = Object.values(filters).some(Boolean);
  return html(
    'section',
    { class: 'card stack no-puzzles' },
    html('h1', {}, isNarrowed ? t.puzzles.noMatch : session ? t.puzzles.noneLeft : t.puzzles.none),
    howToGetPuzzles(filters),
    chooser(catalogue, null, signal),
  );
};

export const puzzleScreen: Screen = async (signal, id) => {
  const [puzzle, catalogue] = await Promise.all([readPuzzle(id, signal), readCatalogue(signal)]);
  signal.throwIfAborted();
  return puzzleView(puzzle, catalogue, signal);
};

function puzzleView(puzzle: Puzzle, catalogue: Catalogue, signal: AbortSignal): HTMLElement {
  const attempt = new Attempt(puzzle, signal, draw);
  const board = new Board(puzzle.size, (point) => void attempt.play(point));
  const headline = html('h1', { class: `with-stone ${puzzle.toMove}` });
  const detail = html('p');
  const buttons = html('div', { class: 'buttons' });
  const steps = html('div');
  const next = chooser(catalogue, puzzle, signal);
  /** Ends the stepper's hold on the arrow keys. */
  let stepping: AbortController | null = null;

  function draw(): void {
    const [title, remark] = statusOf(attempt);
    board.show(attempt.scene);
    setText(headline, title);
    setText(detail, remark);
    fill(buttons, ...buttonsOf(attempt));
    drawSteps();
    const isOver = attempt.status === 'solved' || attempt.shownSolution !== null;
    next.querySelector('button')?.classList.toggle('primary', isOver);
  }

  function drawSteps(): void {
    const line = attempt.shownSolution;
    steps.hidden = !line;
    if (!line) {
      stepping?.abort();
      stepping = null;
    } else if (!stepping) {
      stepping = new AbortController();
      const until = AbortSignal.any([signal, stepping.signal]);
      fill(
        steps,
        stepper(
          (by) => line.step(by),
          () => attempt.restart(),
          until,
        ),
      );
      // On the board, the arrows would aim and not step.
      steps.querySelectorAll('button')[2].focus({ preventScroll: true });
    }
  }

  draw();
  const { rules, size, kind, moves, gameId } = puzzle;
  const facts = [wordFor(t.rules, rules), `${size}×${size}`, wordFor(t.puzzles.kinds, kind)];
  return html(
    'div',
    { class: 'table puzzle' },
    html('section', { class: 'card stack status', role: 'status' }, headline, detail),
    board.element,
    html(
      'div',
      { class: 'panel' },
      steps,
      buttons,
      html('section', { class: 'card' }, next),
      html('small', { class: 'for-fingers' }, t.play.tapTwice),
      html('small', { class: 'facts' }, facts.join(' · ')),
      html(
        'small',
        { class: 'files' },
        html('a', { href: places.review(gameId, moves.length) }, t.puzzles.game),
        html('a', { href: places.analysis({ rules, size, moves, gameId }) }, t.review.analyse),
      ),
    ),
  );
}
