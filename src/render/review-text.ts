/** Moves and reviews in words, for a terminal and for the comments of an exported game. */
import { type Color, COLOR_TITLES } from '../rules/color';
import { printable } from './escape';
import type { Picture } from './picture';
import { nameLines } from './text';

interface NumberedMove {
  readonly number: number;
  readonly color: Color;
  readonly point: string;
}

interface JudgedMove extends NumberedMove {
  readonly winProbability: number;
  readonly judgement: string;
  readonly variation: readonly string[];
  readonly missedWin: readonly string[] | null;
  readonly allowedWin: readonly string[] | null;
  readonly forcedWin: { readonly color: Color; readonly line: readonly string[] } | null;
}

interface JudgedGame {
  readonly moves: readonly JudgedMove[];
  readonly accuracy: Readonly<Record<Color, number>>;
  readonly turningPoint: number | null;
}

export const asLines = (lines: readonly string[]): string =>
  lines.map((line) => `${line.trimEnd()}\n`).join('');

const moveColumns = ({ number, color, point }: NumberedMove): string =>
  `${String(number).padStart(3)}. ${COLOR_TITLES[color]} ${point.padEnd(4)}`;

export const makeMovesText = (moves: readonly NumberedMove[]): string =>
  asLines(moves.map(moveColumns));

/** With one decimal, a chance that is not proved never reads as 0% or 100%. */
export const percent = (chance: number): string => `${(100 * chance).toFixed(1)}%`;

/** What there is to learn from a move, as sentences. Most moves have none. */
export function remarksOn(move: JudgedMove, { moves, turningPoint }: JudgedGame): string[] {
  const { number, variation, missedWin, allowedWin, forcedWin } = move;
  const remarks = number === turningPoint ? ['Turning point.'] : [];
  if (missedWin) remarks.push(`Missed a win: ${missedWin.join(' ')}.`);
  else if (variation.length > 0) remarks.push(`Better: ${variation.join(' ')}.`);
  const isNewlyProved = number === 1 || moves[number - 2].forcedWin?.color !== forcedWin?.color;
  if (forcedWin && forcedWin.line.length > 0 && (allowedWin !== null || isNewlyProved))
    remarks.push(
      `${COLOR_TITLES[forcedWin.color]} can now force a win: ${forcedWin.line.join(' ')}.`,
    );
  return remarks;
}

export function summaryOf({ moves, accuracy, turningPoint }: JudgedGame): string[] {
  const turning = moves.find(({ number }) => number === turningPoint);
  return [
    `Accuracy: Black ${accuracy.black}%, White ${accuracy.white}%.`,
    turning
      ? `Turning point: move ${turning.number}, ${COLOR_TITLES[turning.color]} ${turning.point}.`
      : 'There was no turning point.',
  ];
}

export const makeProgressText = (progress: number): string =>
  `The review is ${Math.round(100 * progress)}% done. Ask again.\n`;

export function makeReviewText(
  review: JudgedGame,
  picture: Pick<Picture, 'names' | 'caption'>,
): string {
  const moveLines = review.moves.map((move) =>
    [
      moveColumns(move),
      percent(move.winProbability).padStart(6),
      move.judgement.padEnd(10),
      remarksOn(move, review).join(' '),
    ].join('  '),
  );
  return asLines([
    ...nameLines(picture),
    printable(picture.caption),
    "Each percentage is Black's chance to win after the move.",
    '',
    ...moveLines,
    '',
    ...summaryOf(review),
  ]);
}
