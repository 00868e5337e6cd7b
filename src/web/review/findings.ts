/** A review in words: the verdict on one move, and the list of mistakes. */
import type { Game, Review, ReviewedMove } from '../api/types';
import { button, type Child, html } from '../dom';
import { describeOutcome, describePoint, describeReason, percent } from '../text/describe';
import { t, wordFor } from '../text/language';
import { type LineKind, type Replay, WIN_KINDS } from './replay';

/** The way into a line and the way out share an id, so the keyboard's focus passes between them. */
const LINE_BUTTON = { id: 'line-button', class: 'primary' };

/** A missed win is worth a look even where it hardly changed the chances. */
export const isMistake = (move: ReviewedMove): boolean =>
  !['opening', 'best', 'good'].includes(move.judgement) || move.missedWin !== null;

const judgementTag = ({ judgement }: ReviewedMove): HTMLElement =>
  html('span', { class: `tag ${judgement}` }, wordFor(t.review.judgements, judgement));

/** Only a proof gives 0 or 1, so an estimate is never rounded to either. */
function describeChances({ winProbability }: ReviewedMove): string {
  if (winProbability === 1) return t.review.proved(t.colors.black);
  if (winProbability === 0) return t.review.proved(t.colors.white);
  return t.review.chance(Math.max(1, Math.min(99, percent(winProbability))));
}

/** Where a win was missed, that win is the better line. */
const linesOf = (move: ReviewedMove): LineKind[] =>
  ([move.missedWin ? 'missedWin' : 'variation', 'allowedWin'] as const).filter(
    (kind) => move[kind]?.length,
  );

export function verdict(game: Game, replay: Replay, reviewed?: ReviewedMove): Child[] {
  const { branch, number } = replay;
  if (number === 0) return [html('p', {}, t.review.start)];
  const { color, point } = game.moves[number - 1];
  const move = t.review.move(number, t.colors[color], describePoint(point));
  if (branch) {
    const { firstColor, shown, points } = branch.line;
    const title = branch.kind === 'variation' ? t.review.betterLine : t.review.line;
    const leave = button(t.review.leaveLine, () => replay.leaveLine(), LINE_BUTTON);
    return [
      html('h1', {}, title(t.colors[firstColor], shown, points.length)),
      html('p', {}, t.review.aboutLine[branch.kind](number, describePoint(point))),
      html('div', { class: 'buttons' }, leave),
    ];
  }

  const ending = number === game.moves.length && game.result;
  const sentences = reviewed && [
    reviewed.judgement === 'opening' && t.review.notJudged,
    !ending && describeChances(reviewed),
    isMistake(reviewed) && t.review.better(describePoint(reviewed.best)),
  ];
  const remarks = sentences?.filter(Boolean).join(t.sentenceGap);
  const shows = reviewed
    ? linesOf(reviewed).map((kind, index) =>
        button(
          t.review.showLine[kind],
          () => replay.playOut(reviewed, kind),
          index === 0 ? LINE_BUTTON : {},
        ),
      )
    : [];
  return [
    html('h1', {}, move, reviewed && judgementTag(reviewed)),
    ending && html('p', {}, `${describeOutcome(ending)} · ${describeReason(ending)}`),
    remarks && html('p', {}, remarks),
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
