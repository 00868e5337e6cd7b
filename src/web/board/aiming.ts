/** Turns a mouse, a finger or the keyboard into a point that is aimed at, and then picked. */
import type { Cell } from './scene';

export interface Aiming {
  onAim(cell: Cell | null): void;
  onPick(cell: Cell): void;
}

const ARROWS: Readonly<Partial<Record<string, Cell>>> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

export function listenForAim(picture: SVGSVGElement, size: number, aiming: Aiming): void {
  const middle = Math.ceil(size / 2);
  const clamp = (line: number): number => Math.max(1, Math.min(size, Math.round(line)));
  let cursor: Cell = { row: middle, col: middle };
  let isAimed = false;
  let isFinger = false;

  const isAimedAt = ({ row, col }: Cell): boolean =>
    isAimed && row === cursor.row && col === cursor.col;

  function aim(cell: Cell | null): void {
    if (cell && isAimedAt(cell)) return;
    cursor = cell ?? cursor;
    isAimed = cell !== null;
    aiming.onAim(cell);
  }

  function cellUnder({ clientX, clientY }: MouseEvent): Cell {
    const toBoard = picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    return { row: clamp(y), col: clamp(x) };
  }

  picture.addEventListener('pointerdown', (event) => (isFinger = event.pointerType === 'touch'));
  picture.addEventListener('pointermove', (event) => {
    if (event.pointerType !== 'touch') aim(cellUnder(event));
  });
  picture.addEventListener('pointerleave', (event) => {
    if (event.pointerType !== 'touch') aim(null);
  });
  picture.addEventListener('click', (event) => {
    const cell = cellUnder(event);
    // A fingertip covers several points, so its first tap only aims.
    if (isFinger && !isAimedAt(cell)) return aim(cell);
    if (isFinger) aim(null);
    aiming.onPick(cell);
  });

  picture.addEventListener('focus', () => picture.matches(':focus-visible') && aim(cursor));
  picture.addEventListener('blur', () => aim(null));
  picture.addEventListener('keydown', (event) => {
    const step = ARROWS[event.key];
    if (event.altKey || event.metaKey || !(step || ['Enter', ' '].includes(event.key))) return;
    event.preventDefault();
    if (!isAimed) aim(cursor);
    else if (step) aim({ row: clamp(cursor.row + step.row), col: clamp(cursor.col + step.col) });
    else if (!event.repeat) aiming.onPick(cursor);
  });
}
