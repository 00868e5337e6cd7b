/** A game's place in a list, and the cursor that holds it. */
import { decodeCursor, encodeCursor, MAX_INTEGER } from '../database/cursors';

export const SORTS = ['created', 'played'] as const;
export type Sort = (typeof SORTS)[number];

export interface Place {
  /** When the game was created or played, whichever the list is sorted by. */
  readonly time: number;
  readonly key: number;
}

export const newestFirst = (a: Place, b: Place): number => b.time - a.time || b.key - a.key;

/** The two sorts have different cursors, so that one is never taken for the other. */
const CURSORS: Record<Sort, { readonly mark: string; readonly pattern: RegExp }> = {
  created: { mark: '', pattern: /^(0|[1-9]\d{0,14})\.(0|[1-9]\d{0,9})$/ },
  played: { mark: 'p', pattern: /^p(0|-?[1-9]\d{0,14})\.(0|[1-9]\d{0,9})$/ },
};

export const makeCursor = ({ time, key }: Place, sort: Sort): string =>
  encodeCursor(`${CURSORS[sort].mark}${time}.${key}`);

export const parseCursor = (cursor: string, sort: Sort): Place =>
  decodeCursor(cursor, (text) => {
    const match = CURSORS[sort].pattern.exec(text);
    const place = match && { time: Number(match[1]), key: Number(match[2]) };
    return place && place.key <= MAX_INTEGER ? place : null;
  });
