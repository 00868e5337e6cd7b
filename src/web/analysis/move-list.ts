/** A line's moves as buttons, in a box that scrolls to the one on the board. */
import type { Color } from '../api/types';
import { button, type Child, fill, html } from '../dom';
import { describePoint } from '../text/describe';
import { t } from '../text/language';

export interface ListedMove {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
  readonly isCurrent: boolean;
}

export function moveButton(move: ListedMove, onPress: () => void): HTMLButtonElement {
  const { number, color, point, isCurrent } = move;
  const element = button(html('small', {}, `${number}`), onPress, {
    class: `move ${color}`,
    'aria-label': t.review.move(number, t.colors[color], describePoint(point)),
    'aria-current': isCurrent && 'step',
  });
  element.append(describePoint(point));
  return element;
}

export const moveList = (label: string): HTMLElement =>
  html('div', { class: 'move-list', role: 'group', 'aria-label': label });

export function fillMoveList(list: HTMLElement, ...children: Child[]): void {
  const { scrollTop } = list;
  fill(list, ...children);
  const current = list.querySelector<HTMLElement>('[aria-current]');
  const place = `${current?.ariaLabel} ${list.scrollHeight}`;
  // `scrollIntoView` would also scroll the page. While nothing changes, the visitor's scroll stays.
  list.scrollTop =
    place === list.dataset.place ? scrollTop : (current?.offsetTop ?? 0) - list.clientHeight / 3;
  list.dataset.place = place;
}
