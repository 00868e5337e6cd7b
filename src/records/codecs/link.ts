/** Links that carry a game's moves in the address itself. They are never fetched. */
import { unescape } from 'node:querystring';
import { Refusal } from '../../errors/refusal';
import type { Point } from '../../rules/point';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { linesOf } from '../lines';
import { parseRules } from '../metadata';
import { parseList } from '../move-text';
import { isPoint, LINK, type Token, tokenize } from '../move-tokens';
import {
  type Codec,
  entryOf,
  excerpt,
  type GameRecord,
  notAMove,
  quote,
  unreadable,
} from '../record';

const LINES_BETWEEN_YIELDS = 100;
const MAX_VALUES = 200;
const MOVES_KEY = /^(moves?|mvs?|pos|position)$/;
/** The random values of these may look like moves, as `a1b2c3` does. */
const IDENTIFIER_KEY = /(id|token|key|hash)$|^(utm_|(ref|v|si|code|user|session)$)/;
const STARTS_LIKE_MOVES = /^([a-z]\d\d?[\s,;_-]?){2}|([a-z]\d\d?[\s,;_-]?){4}/i;

export const link: Codec = {
  signature: new RegExp(LINK.source, 'i'),
  *read(text) {
    let linesSinceYield = 0;
    for (const line of linesOf(text)) {
      for (const address of linksIn(line.text)) {
        const entry = entryOf(() => parseGame(address));
        yield entry instanceof Refusal
          ? entry.reworded(`Line ${line.number}. ${entry.message}`, { lineNumber: line.number })
          : entry;
      }
      if ((linesSinceYield += 1 + line.text.length / 100) > LINES_BETWEEN_YIELDS) {
        linesSinceYield = 0;
        yield null;
      }
    }
  },
};

/** The links in a text, without the punctuation of the sentence around them. */
export const linksIn = (text: string): string[] =>
  (text.match(LINK) ?? []).map((address) => address.replace(/[.,;:!?'*`)\]}]{1,9}$/, ''));

export const hasLinkWithMoves = (text: string): boolean =>
  linksIn(text).some((address) => {
    const values = valuesOf(address);
    return hexIn(values) !== undefined || listIn(values) !== undefined;
  });

export const linkWithoutMoves = (address: string): Refusal =>
  unreadable(
    'link_without_moves',
    `The link ${quote(address)} holds no moves, and links are never fetched. Open it, and save the game as a file or copy its moves.`,
    { text: excerpt(address) },
  );

interface Value {
  /** Empty for a fragment that is not `key=value`. */
  readonly key: string;
  readonly text: string;
}

/** The values of the query and of the fragment, which may have a path and a query of its own. */
function valuesOf(address: string): Value[] {
  const [, ...parts] = address.replace(/&amp;/gi, '&').split(/[?#&]/, MAX_VALUES);
  return parts.map((part) => {
    const equals = part.indexOf('=');
    const text = unescape(part.slice(equals + 1).replaceAll('+', ' '));
    return equals < 0
      ? { key: '', text: text.replace(/^!?(\/[a-z-]{1,30}(?=\/)){0,9}\//i, '') }
      : { key: part.slice(0, equals).toLowerCase().replace(/^\//, ''), text };
  });
}

const hexIn = (values: readonly Value[]): string | undefined =>
  values.find(({ key, text }) => /^mvs?$/.test(key) && /^(\d|[\da-f]+$)/i.test(text))?.text;

/** The value most likely to be the moves. One with a slip counts too, so that the slip is reported. */
function listIn(values: readonly Value[]): Token[] | undefined {
  const lists = values
    .filter(({ key, text }) => /[a-z]\d/i.test(text) && !IDENTIFIER_KEY.test(key))
    .map(({ key, text }) => {
      const tokens = tokenize(text);
      const points = tokens.filter(isPoint).length;
      const isClean = tokens.every(({ kind }) => kind !== 'word');
      const isNamed = MOVES_KEY.test(key);
      const isList =
        isNamed || STARTS_LIKE_MOVES.test(text) || (isClean && points > (key === '' ? 0 : 1));
      return { tokens, isList, isNamed, length: text.length };
    })
    .filter(({ isList }) => isList);
  return lists.sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.length - a.length)[0]
    ?.tokens;
}

/** RenjuPortal writes two hex digits a move: the column and the row, from 0 at the top left. */
function parseHex(text: string): Point[] {
  return (text.match(/..?/gs) ?? []).map((pair, index) => {
    if (!/^[\da-f]{2}$/i.test(pair)) throw notAMove(index + 1, pair, 'is not two hex digits');
    return { col: parseInt(pair[0], 16) + 1, row: parseInt(pair[1], 16) + 1 };
  });
}

function parseGame(address: string): GameRecord {
  const values = valuesOf(address);
  const valueOf = (name: RegExp, form: RegExp): string | undefined =>
    values.find(({ key, text }) => name.test(key) && form.test(text))?.text;
  // Each site numbers the rule sets in its own way, so only a name is trusted.
  const rules = parseRules(valueOf(/^rules?$/, /[a-z]/i) ?? '');
  const hex = hexIn(values);
  if (hex !== undefined) return { rules, size: STANDARD_SIZE, moves: parseHex(hex), result: null };
  const tokens = listIn(values);
  if (!tokens) throw linkWithoutMoves(address);
  const size = valueOf(/^(board_?)?size$/, /^\d\d?$/);
  return { rules, size: size === undefined ? null : Number(size), ...parseList(tokens) };
}
