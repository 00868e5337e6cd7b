import type { Color } from '../rules/color';
import { type Game, seatOf } from './game';
import type { Player } from './settings';

/**
 * A name with its runs of spaces, tabs and line breaks made one space, none at either end, and its
 * accents in Unicode's composed form. Names are compared in this form.
 */
export const tidyName = (name: string): string =>
  name
    .replace(/[\s\u0085\u200b]+/g, ' ')
    .trim()
    .normalize('NFC');

/** The player's name, or what plays the seat if it is a computer without one. */
export const playerName = ({ name, computer }: Player): string | null =>
  name ?? (computer && (computer.engine ?? `Computer, level ${computer.level}`));

export const nameOf = (game: Game, color: Color): string | null =>
  playerName(game.players[seatOf(game, color)]);
