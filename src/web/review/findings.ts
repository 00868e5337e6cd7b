/** A review in words: the verdict on one move, and the list of mistakes. */
import type { Game, Review, ReviewedMove } from '../api/types';
import { button, type Child, html } from '../dom';
import { describeOutcome, describePoint, describeReason, percent } from '../text/describe';
import { t, wordFor } from '../text/language';
import { type Replay, WIN_KINDS } from './replay';

/** A missed win is worth a look even where it hardly changed the chances. */
export const isMistake = (move: ReviewedMove): boolean =>
  !['opening', 'best', 'good'].includes(move.judgement) || move.missedWin !== null;

const judgementTag = ({ judgement }: ReviewedMove): HTMLElement =>
  html('span', { class: `tag ${judgement}` }, wordFor(t.review.judgements, judgement));

export function verdict(game: Game, replay: Replay, reviewed?: ReviewedMove): Child[] {
  const { branch, number } = replay;
  if (branch) {
    const title = t.review.line(t.colors[branch.winner], branch.shown, branch.stones.length);
    const leave = button(t.review.leaveLine, () => replay.goTo(number));
    return [html('h1', {}, title), html('div', { class: 'buttons' }, leave)];
  }
  if (number === 0) return [html('p', {}, t.review.start)];

  const { color, point } = game.moves[number - 1];
  const ending = number === game.moves.length && game.result;
  const sentences = reviewed && [
    t.review.chance(percent(reviewed.winProbability)),
    isMistake(reviewed) && t.review.better(describePoint(reviewed.best)),
  ];
  const shows = WIN_KINDS.map(
    (kind) =>
      reviewed?.[kind] &&
      button(t.review.showWin[kind], () => replay.playOut(reviewed, kind), { class: 'primary' }),
  );
  return [
    html(
      'h1',
      {},
      t.review.move(number, t.colors[color], describePoint(point)),
      reviewed && judgementTag(reviewed),
    ),
    html(
      'p',
      {},
      ending
        ? `${describeOutcome(ending)} · ${describeReason(ending)}`
        : sentences?.filter(Boolean).join(t.sentenceGap),
    ),
    html('div', { class: 'buttons' }, ...shows),
  ];
}

export function mistakeList({ moves, turningPoint }: Review, replay: Replay): Child[] {
  const rows = moves.filter(isMistake).map((move) => {
    const notes = [
      ...WIN_KINDS.filter((kind) => move[kind]).map((kind) => t.review.wins[kind]),
      move.number === turningPoint && t.review.turningPoint,
    ];
    const row = button(null, () => replay.goTo(move.number), {
      'aria-current': move.number === replay.number && 'step',
    });
    row.append(
      html(
        'span',
        { class: `with-stone ${move.color}` },
        `${move.number}. ${describePoint(move.point)}`,
      ),
      html('small', {}, notes.filter(Boolean).join(' · ')),
      judgementTag(move),
    );
    return html('li', {}, row);
  });
  return rows.length > 0 ? rows : [html('li', { class: 'quiet' }, t.review.noMistakes)];
}
