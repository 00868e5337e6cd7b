/**
 * A gram is a run of one to three characters. A text can contain a query only if it has all of the
 * query's grams. Grams are stored as numbers, so the way of numbering them can never change.
 */

/** It stands between a game's fields. No folded text contains it, so no match spans two fields. */
export const FIELD_SEPARATOR = '\n';

/**
 * Grams of two and three characters share this many numbers, which bounds what a long note adds to
 * the index. Each single character has a number of its own, above these.
 */
const SHARED_NUMBER_BITS = 12;
const LONGEST_GRAM = 3;
/** A query of this length has so many grams of the longest kind that the others add little. */
const LONG_QUERY = 6;
const MAX_QUERY_GRAMS = 24;
const HASH_MULTIPLIER = 0x9e3779b1;

function addGrams(grams: Set<number>, field: string, shortest: number): void {
  for (let start = 0; start < field.length; start++) {
    let hash = 1;
    for (let length = 1; length <= LONGEST_GRAM && start + length <= field.length; length++) {
      const code = field.charCodeAt(start + length - 1);
      hash = Math.imul((hash ^ (hash >>> 15)) + code, HASH_MULTIPLIER);
      if (length < shortest) continue;
      grams.add(length === 1 ? 2 ** SHARED_NUMBER_BITS + code : hash >>> (32 - SHARED_NUMBER_BITS));
    }
  }
}

export function gramsOfText(text: string): Set<number> {
  const grams = new Set<number>();
  for (const field of text.split(FIELD_SEPARATOR)) addGrams(grams, field, 1);
  return grams;
}

/** Some of the query's grams, from all along it. */
export function gramsOfQuery(query: string): number[] {
  const grams = new Set<number>();
  addGrams(grams, query, query.length < LONG_QUERY ? 1 : LONGEST_GRAM);
  const stride = Math.ceil(grams.size / MAX_QUERY_GRAMS);
  return [...grams].filter((_, index) => index % stride === 0);
}
