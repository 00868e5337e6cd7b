/**
 * Makes users' text safe to show, while keeping every writing system and the joiners inside emoji.
 */

const BREAKS = /[\t\n\v\f\r\u0085\u2028\u2029]+/g;
/** Controls can drive a terminal; embeddings, overrides and isolates reorder the text after them. */
const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
/** With the `u` flag, `Cs` matches only a surrogate that has lost its partner. */
const FORBIDDEN_IN_XML = /(?![\t\n\r\u007f-\u009f])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;
const REPLACEMENT = '\ufffd';

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

/** One harmless line: tabs and line breaks become a space, other controls a visible U+FFFD. */
export function printable(text: string): string {
  return text.replace(BREAKS, ' ').replace(CONTROLS, REPLACEMENT);
}

/** For element content or a quoted attribute. What XML 1.0 cannot hold at all becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text.replace(FORBIDDEN_IN_XML, REPLACEMENT).replace(/[&<>"']/g, (sign) => ENTITIES[sign]);
}
