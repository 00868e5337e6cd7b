/**
 * A game as an animation. Stones never move, so four drawings are enough however long the game is:
 * every frame between the first and the last is made by copying one or two squares out of them.
 */
import type { Picture } from './picture';
import { type Box, cellFinder, makeSvg } from './svg';

export const DRAWINGS = ['empty', 'marked', 'unmarked', 'final'] as const;
export type Drawing = (typeof DRAWINGS)[number];

/** A part of a drawing to lay over the frame before. Without a box, it is the whole drawing. */
export interface Patch {
  readonly from: Drawing;
  readonly box?: Box;
}

export interface Animation {
  readonly svgs: Readonly<Record<Drawing, string>>;
  /** One frame for each position, from the empty board on. */
  readonly frames: readonly (readonly Patch[])[];
}

const STYLE = { numbers: false, compact: true };

export function makeAnimation(final: Picture): Animation {
  // The result is not given away before the last frame.
  const playing = { ...final, forbidden: [], winningStones: [], offers: [], caption: '' };
  const cellOf = cellFinder(final, STYLE);
  const stoneOf = (number: number, from: Drawing): Patch[] => {
    const { row = null, col = null } = final.moves[number - 1] ?? {};
    return row === null || col === null ? [] : [{ from, box: cellOf({ row, col }) }];
  };
  const frameAfter = (number: number): Patch[] => {
    if (number === final.moves.length) return [{ from: 'final' }];
    if (number === 0) return [{ from: 'empty' }];
    return [...stoneOf(number - 1, 'unmarked'), ...stoneOf(number, 'marked')];
  };
  return {
    svgs: {
      empty: makeSvg({ ...playing, moves: [] }, STYLE),
      marked: makeSvg(playing, { ...STYLE, marked: 'all' }),
      unmarked: makeSvg(playing, { ...STYLE, marked: 'none' }),
      final: makeSvg(final, STYLE),
    },
    frames: Array.from({ length: final.moves.length + 1 }, (_, number) => frameAfter(number)),
  };
}
