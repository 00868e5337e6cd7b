/**
 * Splits SGF text into tokens, and finds where each value really ends: people leave brackets
 * unescaped, and a file that was cut inside a value may go on with another game.
 */

interface Place {
  readonly line: number;
  /** How many characters come before the token. */
  readonly offset: number;
}

export type Token = Place &
  (
    | { readonly type: 'open'; readonly startsLine: boolean }
    | { readonly type: 'close' | 'node' }
    /** A property with several values gives a token for each. */
    | { readonly type: 'value'; readonly name: string; readonly text: string }
    /** A value that the next game, or the end of the file, has cut off. */
    | { readonly type: 'cut_value'; readonly name: string }
    /** The start of a stretch of text that is not SGF. */
    | { readonly type: 'stray'; readonly text: string }
  );

/** The properties that describe a whole game, and so usually stand in its first node. */
const HEADER_NAMES = 'GM|FF|SZ|CA|AP|ST|PB|PW|BR|WR|RU|RE|DT|EV|RO|GN|GC|PC|KM|HA|TM|SO|US';
export const HEADER_NAME = new RegExp(`^(${HEADER_NAMES})$`);
/** A game up to its first `[`. Without the `;`, only a known name tells it from ordinary text. */
export const GAME_START = new RegExp(
  String.raw`\(\s{0,99}(?:;[\s;]{0,99}[a-z]{1,30}\s{0,9}|${HEADER_NAMES}|AB|AW)\[`,
  'i',
);
const GAME_START_HERE = new RegExp(GAME_START, 'iy');

const COMMENT_NAME = /^(C|GC)$/;
/** These hold a point or a number, and never text that could quote a game. */
const NON_TEXT_NAME = /^(B|W|AB|AW|AE|GM|FF|SZ)$/;
/** A game's values are cut at this length, which is more than any of its fields keeps. */
const MAX_VALUE_LENGTH = 10_000;
/** No decision looks further ahead than this, so it does not matter where the chunks end. */
const LOOKAHEAD = 8192;
const PLAIN_TEXT = /[^\\[\](]+/y;
const ESCAPE = /\\(?:\r\n?|\n|([^(]))?/y;
/** Most properties, such as `B[hh]`, are on one line and hold nothing that needs a second look. */
const PLAIN_PROPERTY = /([A-Z]{1,2})\[([^\\[\](\r\n]{0,200})\]/y;
const PUNCTUATION = { ')': 'close', ';': 'node' } as const;

interface OpenValue extends Place {
  /** A string that grew by one character at a time would take 32 bytes for each. */
  readonly pieces: string[];
  length: number;
  hasBracket: boolean;
}

class Tokenizer {
  private tokens: Token[] = [];
  private text = '';
  private index = 0;
  private offset = 0;
  private line = 1;
  private startsLine = true;
  private followsReturn = false;
  private followsStray = false;
  private name = '';
  private nameIsUsed = false;
  private value: OpenValue | null = null;

  constructor(private readonly maxValueLength: number) {}

  push(chunk: string): Token[] {
    this.text += chunk;
    if (this.text.length >= 2 * LOOKAHEAD) this.scanTo(this.text.length - LOOKAHEAD);
    return this.takeTokens();
  }

  end(): Token[] {
    this.scanTo(this.text.length);
    if (this.value) this.cutValue(this.value);
    return this.takeTokens();
  }

  private takeTokens(): Token[] {
    const { tokens } = this;
    this.tokens = [];
    return tokens;
  }

  private scanTo(end: number): void {
    while (this.index < end) {
      if (this.value) this.readInValue(this.value);
      else if (!this.readPlainProperty()) this.readBetweenValues();
    }
    this.text = this.text.slice(this.index);
    this.index = 0;
  }

  private advance(count: number): void {
    for (const end = this.index + count; this.index < end; this.index++) {
      const character = this.text[this.index];
      if (character === '\r' || (character === '\n' && !this.followsReturn)) this.line++;
      this.followsReturn = character === '\r';
      if (character === '\r' || character === '\n') this.startsLine = true;
      else if (character !== ' ' && character !== '\t') this.startsLine = false;
    }
    this.offset += count;
  }

  private emit(token: Token): void {
    if (token.type !== 'stray' || !this.followsStray) this.tokens.push(token);
    this.followsStray = token.type === 'stray';
  }

  /** A shortcut that gives the same token as reading character by character. */
  private readPlainProperty(): boolean {
    if (this.name !== '' && !this.nameIsUsed) return false;
    PLAIN_PROPERTY.lastIndex = this.index;
    const match = PLAIN_PROPERTY.exec(this.text);
    if (!match) return false;
    const { 0: whole, 1: name, 2: text } = match;
    this.emit({ type: 'value', name, text, line: this.line, offset: this.offset + name.length });
    this.name = name;
    this.nameIsUsed = true;
    this.advance(whole.length);
    return true;
  }

  private readBetweenValues(): void {
    const { line, offset, startsLine } = this;
    const character = this.text[this.index];
    this.advance(1);
    if (character.trim() === '') return;
    if (/[a-z]/i.test(character)) {
      this.name = (this.nameIsUsed ? '' : this.name.slice(-30)) + character;
      this.nameIsUsed = false;
      return;
    }
    if (character === '[' && this.name !== '') {
      this.name = standardName(this.name);
      this.nameIsUsed = true;
      this.value = { line, offset, pieces: [], length: 0, hasBracket: false };
      return;
    }
    const word = this.nameIsUsed ? '' : this.name;
    this.name = '';
    if (word !== '' || !'();'.includes(character))
      this.emit({ type: 'stray', text: word + character, line, offset });
    if (character === '(') this.emit({ type: 'open', startsLine, line, offset });
    else if (character === ')' || character === ';')
      this.emit({ type: PUNCTUATION[character], line, offset });
  }

  private readInValue(value: OpenValue): void {
    const character = this.text[this.index];
    if (character === ']') return this.readClosingBracket(value);
    if (character === '(') return this.readParenthesis(value);
    if (character === '[') {
      value.hasBracket = true;
      return this.keep(value, 1);
    }
    const pattern = character === '\\' ? ESCAPE : PLAIN_TEXT;
    pattern.lastIndex = this.index;
    const [whole, escaped = ''] = pattern.exec(this.text) ?? [character];
    // An escaped line end only wraps the text, so nothing of it is kept.
    this.keep(value, whole.length, character === '\\' ? escaped : whole);
  }

  private readClosingBracket(value: OpenValue): void {
    const length = value.hasBracket ? lengthOfBracketedText(this.ahead()) : 0;
    value.hasBracket = false;
    if (length > 0) return this.keep(value, length);
    const { line, offset, pieces } = value;
    this.emit({ type: 'value', name: this.name, text: pieces.join(''), line, offset });
    this.value = null;
    this.advance(1);
  }

  private readParenthesis(value: OpenValue): void {
    GAME_START_HERE.lastIndex = this.index;
    if (!GAME_START_HERE.test(this.text)) return this.keep(value, 1);
    const ahead = this.ahead();
    const isComment = COMMENT_NAME.test(this.name);
    const isLikelyNext = this.startsLine || !isComment;
    const cannotQuote = NON_TEXT_NAME.test(this.name) || (this.startsLine && !isComment);
    if (!cannotQuote && isEscapedQuote(ahead, isLikelyNext)) return this.keep(value, 1);
    const length = isComment ? lengthOfUnescapedQuote(ahead) : 0;
    if (length > 0) this.keep(value, length);
    else this.cutValue(value);
  }

  private ahead(): string {
    return this.text.slice(this.index, this.index + LOOKAHEAD);
  }

  private keep(
    value: OpenValue,
    count: number,
    piece = this.text.slice(this.index, this.index + count),
  ): void {
    if (piece !== '' && value.length < this.maxValueLength)
      value.pieces.push(piece.slice(0, this.maxValueLength - value.length));
    value.length += piece.length;
    this.advance(count);
  }

  private cutValue({ line, offset }: OpenValue): void {
    this.emit({ type: 'cut_value', name: this.name, line, offset });
    this.value = null;
    this.name = '';
  }
}

/** Old files pad names with small letters, as in "AddBlack". */
function standardName(name: string): string {
  return (name.length > 2 && name.replace(/[a-z]/g, '')) || name.toUpperCase();
}

/** Only a few are looked at, so that a text full of game starts is not read again for each. */
const BRACKETS_COMPARED = 8;

/**
 * Whether the game that starts `text` closes its first value with `\]`, as a quoted game does. If
 * another `[` comes first, the brackets may not tell, and `isLikelyNext` decides against a quote.
 */
function isEscapedQuote(text: string, isLikelyNext: boolean): boolean {
  let depth = 0;
  let count = 0;
  for (const [mark] of text.matchAll(/\\[^]|[[\]]/g)) {
    if (mark === ']' && depth === 1) return false;
    if (mark === '\\]' && --depth === 0) return true;
    if (mark === '[') depth++;
    if (mark === ']' || (mark.endsWith('[') && ++count === BRACKETS_COMPARED)) break;
  }
  return !isLikelyNext;
}

/** Text with brackets in pairs, up to a `]` that has no partner and is followed by more SGF. */
const UP_TO_SPARE_BRACKET =
  /^[^[\]\\]*(?:\[(?:[^[\]\\]|\\[^])*\][^[\]\\]*)*(?=\]\s*(?:[;()[\]]|[a-z]{1,30}\s*\[))/i;

/** The length of the rest of a comment that quotes whole games without escapes, or else 0. */
function lengthOfUnescapedQuote(text: string): number {
  const [quote = ''] = UP_TO_SPARE_BRACKET.exec(text) ?? [];
  const structure = quote.replace(/\[[^\]]*\]/g, '');
  return structure.split('(').length <= structure.split(')').length ? quote.length : 0;
}

/**
 * The length of the rest of a value such as `Ann [3d] Lee`, from the `]` that starts `text`. It is
 * 0 if that `]` ends the value.
 */
function lengthOfBracketedText(text: string): number {
  const [rest] = UP_TO_SPARE_BRACKET.exec(text.slice(1)) ?? [];
  return rest === undefined || /;\s*[a-z]{1,2}\[/i.test(rest) ? 0 : 1 + rest.length;
}

/** Gives a list of tokens, which may be empty, for each chunk of the text. */
export function* tokenize(
  text: Iterable<string>,
  maxValueLength = MAX_VALUE_LENGTH,
): Generator<Token[]> {
  const tokenizer = new Tokenizer(maxValueLength);
  for (const chunk of text) yield tokenizer.push(chunk);
  yield tokenizer.end();
}
