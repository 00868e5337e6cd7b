import { tidyName } from './names';

/** Accents, and the marks that only choose a glyph. The vowel signs and voicing marks of other scripts change a word, and stay. */
const IGNORED_MARKS = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu;

/** Unicode does not take these apart into a letter and an accent. */
const PLAIN_FORMS: Readonly<Record<string, string>> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ħ: 'h',
  æ: 'ae',
  œ: 'oe',
  ς: 'σ',
  '’': "'",
  '‘': "'",
};
const HAS_PLAIN_FORM = new RegExp(`[${Object.keys(PLAIN_FORMS).join('')}]`, 'g');

/**
 * A text as searches compare it: without case, accents or width, and on one line. The search index
 * holds texts in this form, so a change here needs a migration that indexes every game again.
 */
export const foldText = (text: string): string =>
  tidyName(
    text
      .normalize('NFKD')
      .replace(IGNORED_MARKS, '')
      // Going by way of the capitals turns both ẞ and ß into ss.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replace(HAS_PLAIN_FORM, (letter) => PLAIN_FORMS[letter]),
  );
