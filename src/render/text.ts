/**
 * The board for a terminal. The grid is plain ASCII, three characters a point, and users' text goes
 * on lines of its own below it, so that no name can push a column out of line.
 */
import { Board } from '../rules/board';
import { type Color, COLOR_TITLES, COLORS } from '../rules/color';
import { columnLetter, makePoint, PASS, type Point } from '../rules/point';
import { printable } from './escape';
import type { Picture } from './picture';

const STONES: Readonly<Record<Color, string>> = { black: 'X', white: 'O' };

interface Mark {
  readonly points: readonly Point[];
  readonly cell: string;
  readonly meaning: string;
}

export function makeText(picture: Picture): string {
  const board = Board.from(picture.size, picture.moves);
  const marks = marksOf(picture, board);
  const notes = [legend(picture, marks), ...nameLines(picture), printable(picture.caption)];
  const parts = [gridLines(board, marks), notes.filter(Boolean)].filter((part) => part.length > 0);
  return `${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** The marks present. Where two fall on one point, the earlier one shows. */
function marksOf({ size, moves, winningStones, forbidden, offers }: Picture, board: Board): Mark[] {
  const marks: Mark[] = [];
  const last = moves.at(-1);
  if (last && last.row !== null && last.col !== null) {
    const point = { row: last.row, col: last.col };
    const meaning = `last move: ${makePoint(point, size)}`;
    marks.push({ points: [point], cell: `(${STONES[last.color]})`, meaning });
  }
  for (const color of COLORS) {
    const points = winningStones.filter((point) => board.colorAt(point) === color);
    marks.push({ points, cell: `[${STONES[color]}]`, meaning: 'winning line' });
  }
  marks.push({ points: offers, cell: ' ? ', meaning: 'offered fifth move' });
  marks.push({ points: forbidden, cell: ' # ', meaning: 'forbidden to Black' });
  return marks.filter(({ points }) => points.length > 0);
}

function gridLines(board: Board, marks: readonly Mark[]): string[] {
  const { size } = board;
  const cells = board.rows().map((row) => [...row].map((symbol) => ` ${symbol} `));
  for (const { points, cell } of marks.toReversed()) {
    for (const { row, col } of points) cells[row - 1][col - 1] = cell;
  }
  const label = (name: string | number): string => `${String(name).padStart(2)} `;
  const edge = (nameOf: (col: number) => string): string =>
    `   ${cells.map((_, index) => label(nameOf(index + 1))).join('')}`.trimEnd();
  return [
    edge(String),
    ...cells.map((row, index) => `${label(index + 1)}${row.join('')} ${size - index}`),
    edge(columnLetter),
  ];
}

function legend({ moves }: Picture, marks: readonly Mark[]): string {
  const entries = marks.map(({ cell, meaning }) => `${cell.trim()} ${meaning}`);
  if (moves.at(-1)?.row === null) entries.unshift(`last move: ${PASS}`);
  return entries.join('   ');
}

export function nameLines({ names }: Pick<Picture, 'names'>): string[] {
  const lines = COLORS.map((color) => {
    const name = names[color];
    return `${COLOR_TITLES[color]} (${STONES[color]})${name ? `: ${printable(name)}` : ''}`;
  });
  return names.black || names.white ? lines : [lines.join(', ')];
}
