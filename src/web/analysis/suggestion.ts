/** A move in a list beside the board, which shows where it is when pointed at and plays when pressed. */
import { type Child, html } from '../dom';

export interface SuggestionBoard {
  play(point: string): void;
  preview(point: string | null): void;
}

export function suggestion(
  point: string,
  board: SuggestionBoard,
  ...details: Child[]
): HTMLElement {
  const row = html('button', { type: 'button' }, html('strong', {}, point), ...details);
  row.addEventListener('click', () => board.play(point));
  for (const name of ['pointerenter', 'focus'])
    row.addEventListener(name, () => board.preview(point));
  for (const name of ['pointerleave', 'blur'])
    row.addEventListener(name, () => board.preview(null));
  return html('li', {}, row);
}
