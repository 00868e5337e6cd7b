/** Letters that run from right to left, and the controls that change the direction. */
const CHANGES_DIRECTION =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}\p{Bidi_Control}]/u;

/** Does for a name inside a sentence what `<bdi>` does in markup, so that neither reorders the other. */
export const isolate = (name: string): string =>
  CHANGES_DIRECTION.test(name) ? `\u2068${name}\u2069` : name;
