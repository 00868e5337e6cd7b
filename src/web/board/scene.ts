/** What a board shows, and the notation that places it. */
import type { Color, Forbidden, Zone } from '../api/types';

export interface Stone {
  readonly point: string;
  readonly color: Color;
  readonly label?: string;
}

export interface Scene {
  readonly stones: readonly Stone[];
  /** Stones that are not in the game yet: offers, or a move on its way to the server. */
  readonly ghosts?: readonly Stone[];
  readonly lastMove?: string;
  readonly winningLine?: readonly string[];
  readonly forbidden?: readonly Forbidden[];
  readonly zone?: Zone | null;
  /** A study's short texts on points. */
  readonly labels?: readonly { readonly point: string; readonly text: string }[];
  /** The moves that a study goes on with, the main one first. */
  readonly nextMoves?: readonly string[];
  /** The engine's choice. */
  readonly advice?: string;
  /** Set while the visitor may pick a point: the colour of the stone that it would place. */
  readonly colorToPlace?: Color;
}

/** Both from 1, from the top left. They double as coordinates in the drawing. */
export interface Cell {
  readonly row: number;
  readonly col: number;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export const letterOf = (col: number): string => LETTERS[col - 1];

export const pointOf = ({ row, col }: Cell, size: number): string =>
  `${letterOf(col)}${size + 1 - row}`;

export const cellOf = (point: string, size: number): Cell => ({
  row: size + 1 - Number(point.slice(1)),
  col: LETTERS.indexOf(point[0]) + 1,
});

export const isOnBoard = ({ point }: { readonly point: string }): boolean => point !== 'pass';
