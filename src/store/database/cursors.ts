/** A page's cursor holds the place of its last row. Clients are to treat it as opaque. */
import { Refusal } from '../../errors/refusal';

/** The largest value of an INTEGER column. */
export const MAX_INTEGER = 2 ** 31 - 1;

export const encodeCursor = (place: string): string => Buffer.from(place).toString('base64url');

/** `parse` gives null for a place that no page could have given. */
export function decodeCursor<Place>(cursor: string, parse: (place: string) => Place | null): Place {
  const text = Buffer.from(cursor, 'base64url').toString();
  const place = encodeCursor(text) === cursor ? parse(text) : null;
  if (place !== null) return place;
  throw Refusal.ofField('cursor', 'expected the nextCursor of the page before, unchanged');
}

/** For a list in the order of its rows' keys. */
export const decodeKeyCursor = (cursor: string): number =>
  decodeCursor(cursor, (place) =>
    /^[1-9]\d{0,9}$/.test(place) && Number(place) <= MAX_INTEGER ? Number(place) : null,
  );
