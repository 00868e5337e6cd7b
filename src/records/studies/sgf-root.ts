/** What an SGF tree says before its first move: its board, its rules, its title and its start stones. */
import type { Color } from '../../rules/color';
import { isOnBoard, PASS, type Point } from '../../rules/point';
import { MAX_SIZE, MIN_SIZE, STANDARD_SIZE } from '../../rules/rule-set';
import { MAX_TITLE_LENGTH } from '../../study/limits';
import { packMove } from '../../study/packed-move';
import type { Move } from '../../study/tree';
import { TreeBuilder } from '../../study/tree-builder';
import { checkGameType, onLine, parseMove, parseSize, setupPoints } from '../codecs/sgf-values';
import { parseRules } from '../metadata';
import { excerpt, quote, unreadable } from '../record';
import { cleanAndTruncate } from '../settings';
import { chooseRules, type StudyHints, type StudyOutline, type StudyWarning } from './study-file';

export interface Value {
  readonly name: string;
  readonly text: string;
  readonly line: number;
}

export interface Root extends Pick<StudyOutline, 'title' | 'rules' | 'size'> {
  readonly builder: TreeBuilder;
}

export const SETUP_COLORS: ReadonlyMap<string, Color | null> = new Map([
  ['AB', 'black'],
  ['AW', 'white'],
  ['AE', null],
]);
const COLOR_TO_MOVE: ReadonlyMap<string, Color> = new Map([
  ['B', 'black'],
  ['1', 'black'],
  ['W', 'white'],
  ['2', 'white'],
]);

export function readRoot(
  values: readonly Value[],
  hints: StudyHints,
  nodesBefore: number,
  warnings: Set<StudyWarning>,
): Root {
  const text = (name: string): string =>
    values.find((value) => value.name === name)?.text.trim() ?? '';
  checkGameType(text('GM'));
  const size = text('SZ') === '' ? (hints.size ?? STANDARD_SIZE) : parseSize(text('SZ'));
  if (size < MIN_SIZE || size > MAX_SIZE)
    throw unreadable(
      'unsupported_size',
      `The board is ${size}x${size}, and sizes from ${MIN_SIZE} to ${MAX_SIZE} are played here.`,
      { size },
    );
  const { black, white } = readStones(values, size);
  const isEmpty = black.length + white.length === 0;
  const toMove = COLOR_TO_MOVE.get(text('PL').toUpperCase()) ?? (isEmpty ? 'black' : null);
  return {
    title: cleanAndTruncate(text('GN').replace(/\s+/g, ' '), MAX_TITLE_LENGTH) || null,
    rules: chooseRules(parseRules(text('RU')) ?? hints.rules, size, 'freestyle', warnings),
    size,
    builder: new TreeBuilder({ black, white, toMove }, nodesBefore),
  };
}

/** As in SGF, a later value replaces what an earlier one put on its point. */
function readStones(values: readonly Value[], size: number): Record<Color, Point[]> {
  const board = new Map<number, { point: Point; color: Color | null }>();
  const placed = values.filter(({ name }) => SETUP_COLORS.has(name));
  // This refuses more stones than any board holds, before they are all listed.
  setupPoints(placed.map(({ text }) => text));
  for (const { name, text, line } of placed) {
    for (const letters of setupPoints([text])) {
      const point = onLine(line, () => readMove(name, letters, size));
      if (point) board.set(packMove(point), { point, color: SETUP_COLORS.get(name) ?? null });
    }
  }
  const stones: Record<Color, Point[]> = { black: [], white: [] };
  for (const { point, color } of board.values()) if (color) stones[color].push(point);
  return stones;
}

export function readMove(name: string, text: string, size: number): Move {
  const move = parseMove(text, size);
  if (move === PASS) return null;
  if (move && isOnBoard(move, size)) return move;
  const problem = move ? `is off the ${size}x${size} board` : 'is not an SGF point such as hh';
  throw unreadable('not_a_move', `${name} ${quote(text)} ${problem}.`, { text: excerpt(text) });
}
