/** The line through the position. Where the study branches, a row holds the choices, the main one first. */
import { moveButton } from '../analysis/move-list';
import { colorAfter, type Start } from '../analysis/position';
import { button, html } from '../dom';
import { t } from '../text/language';
import type { Cursor } from './cursor';
import type { Nodes } from './nodes';

/** Away from the position, a row shows only this many choices, and the one that the line takes. */
const FEW_CHOICES = 3;

export function drawTree(
  { line, depth }: Cursor,
  nodes: Nodes,
  start: Start,
  goTo: (moves: readonly string[]) => void,
): HTMLElement[] {
  const plies = line.map((taken, index) => {
    const path = line.slice(0, index);
    const choice = (point: string): HTMLElement => {
      const isCurrent = point === taken && index + 1 === depth;
      const move = { number: index + 1, color: colorAfter(index, start), point, isCurrent };
      return moveButton(move, () => goTo([...path, point]));
    };
    const parent = nodes.peek(path);
    const children = parent?.children ?? [];
    const isOutside = parent !== undefined && !children.some(({ point }) => point === taken);
    if (children.length < 2 || isOutside) {
      const only = choice(taken);
      only.classList.toggle('outside', isOutside);
      return only;
    }

    const shown = children.filter(
      ({ point }, rank) => index === depth || rank < FEW_CHOICES || point === taken,
    );
    const choices = shown.map(({ point, nodeCount }) => {
      const element = choice(point);
      element.classList.toggle('aside', point !== taken);
      element.title = t.studies.branchSize(nodeCount);
      element.append(html('small', {}, `(${nodeCount.toLocaleString(t.locale)})`));
      return element;
    });
    const hidden = children.length - shown.length;
    const more = { class: 'move aside', 'aria-label': t.studies.moreChoices(hidden, index + 1) };
    return html(
      'div',
      { class: 'fork' },
      ...choices,
      hidden > 0 && button(`+${hidden}`, () => goTo(path), more),
    );
  });
  const root = { class: 'move', 'aria-current': depth === 0 && 'step' };
  const goesOn = nodes.peek(line)?.children.length !== 0 && nodes.peek(line) !== null;
  return [
    button(t.studies.start, () => goTo([]), root),
    ...plies,
    ...(goesOn ? [html('span', { class: 'quiet' }, '…')] : []),
  ];
}
