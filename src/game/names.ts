/**
 * A name with its runs of spaces, tabs and line breaks made one space, none at either end, and its
 * accents in Unicode's composed form. Names are compared in this form.
 */
export const tidyName = (name: string): string =>
  name
    .replace(/[\s\u0085\u200b]+/g, ' ')
    .trim()
    .normalize('NFC');
