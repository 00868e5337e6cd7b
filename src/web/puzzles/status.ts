/** What an attempt has come to, in words, and what the visitor can do next. */
import { button, type Child } from '../dom';
import { describePoint } from '../text/describe';
import { t, wordFor } from '../text/language';
import type { Attempt } from './attempt';

export function statusOf(attempt: Attempt): [headline: string, detail: string] {
  const { puzzle, played, wrongMove, shownSolution } = attempt;
  const words = t.puzzles;
  if (shownSolution)
    return [words.solution(shownSolution.shown, shownSolution.points.length), words.aboutSolution];
  if (wrongMove) return [words.failed, words.wrongMove(wrongMove)];
  if (attempt.status === 'solved')
    return [words.solved, puzzle.missed ? words.missed : words.found];
  const task = words.task(t.colors[puzzle.toMove]);
  const reply = played.at(-1);
  if (attempt.sending) return [task, words.checking];
  if (reply) return [task, words.reply(describePoint(reply))];
  return [task, words.hints[puzzle.kind](wordFor(t.rules, puzzle.rules), puzzle.length)];
}

export function buttonsOf(attempt: Attempt): Child[] {
  const words = t.puzzles;
  if (attempt.status === 'solved' || attempt.shownSolution)
    return [button(words.restart, () => attempt.restart())];
  if (attempt.wrongMove)
    return [
      button(words.takeBack, () => attempt.takeBack(), { class: 'primary' }),
      button(words.showSolution, () => attempt.showSolution()),
    ];
  const disabled = attempt.sending !== null;
  return [
    attempt.played.length > 0 && button(words.restart, () => attempt.restart(), { disabled }),
    button(words.giveUp, () => attempt.giveUp(), { disabled }),
  ];
}
