/**
 * Finds the main line of each tree in SGF text. That line is every node before the tree's first
 * `)`, so variations need only be counted: there is no recursion, and no tree is built.
 */
import { Refusal } from '../../errors/refusal';
import type { KindOf } from '../../errors/kinds';
import { unreadable } from '../record';

export type Node = Map<string, string[]>;

export const MAX_SGF_NESTING = 100_000;
const MAX_NODES = 20_000;
/** Values are cut at this length, which is more than any imported field keeps. */
const MAX_VALUE_LENGTH = 10_000;
/** The most values that the wanted properties may have on one main line. */
const MAX_VALUES = 20_000;
const PLAIN_TEXT = /[^\\\]]+/y;
/** These open a game, so in a variation they show that the game before was never closed. */
const ROOT_PROPERTIES = ['GM', 'FF', 'SZ'];

class Scanner {
  readonly found: (Node[] | Refusal)[] = [];
  /**
   * The last finished tree is held back, because moves after it would show that it was closed too
   * early.
   */
  private closed: Node[] | Refusal | null = null;
  private outside = '';
  private depth = 0;
  private opensTree = false;
  private mainLine: Node[] = [];
  private isOnMainLine = false;
  private node: Node = new Map();
  private isFirstNode = false;
  private fault: string | null = null;
  private name = '';
  private nameIsUsed = false;
  /** The pieces of the value being read. A string that grew by one character at a time would take 32 bytes for each. */
  private value: string[] | null = null;
  private valueLength = 0;
  private isEscaped = false;
  private followsWrap = false;
  private valueCount = 0;

  constructor(private readonly wanted: ReadonlySet<string>) {}

  scan(text: string): void {
    for (let index = 0; index < text.length; index++) {
      if (this.value !== null) index += this.inValue(this.value, text, index) - 1;
      else if (this.depth > 0) this.inTree(text[index]);
      else this.betweenTrees(text[index]);
    }
  }

  end(): void {
    if (this.depth > 0)
      this.finish(
        this.value === null ? 'it ends before its closing ")"' : 'a value has no closing "]"',
        'cut_off',
      );
    this.flushClosedTree();
  }

  private flushClosedTree(): void {
    if (this.closed) this.found.push(this.closed);
    this.closed = null;
  }

  private betweenTrees(character: string): void {
    if (character === ';' && this.opensTree) {
      this.begin(new Map());
      this.opensTree = false;
    } else if (character.trim() !== '') {
      this.opensTree = character === '(';
      if (character === '[' && /;[BW]$/i.test(this.outside) && !(this.closed instanceof Refusal))
        this.closed = unreadable(
          'broken_syntax',
          'The SGF is broken: moves stand outside its "(;" and ")".',
        );
      this.outside = this.outside.slice(-1) + character;
    }
  }

  private begin(root: Node): void {
    this.flushClosedTree();
    this.outside = '';
    this.depth = 1;
    this.node = root;
    this.mainLine = [root];
    this.isOnMainLine = true;
    this.isFirstNode = false;
    this.fault = null;
    this.valueCount = 0;
  }

  private finish(fault = this.fault, kind: KindOf<'unreadable_record'> = 'broken_syntax'): void {
    this.closed = fault
      ? unreadable(kind, `The SGF is broken at node ${this.mainLine.length}: ${fault}.`)
      : this.mainLine;
    this.depth = 0;
    this.name = '';
  }

  private inTree(character: string): void {
    if (character === '[') return this.openValue();
    if (/[a-z]/i.test(character)) {
      this.name = (this.nameIsUsed ? '' : this.name.slice(-30)) + character;
      this.nameIsUsed = false;
      return;
    }
    if (character.trim() === '') return;
    if (
      this.isOnMainLine &&
      (!';()'.includes(character) || (this.name !== '' && !this.nameIsUsed))
    ) {
      this.fault ??= `${JSON.stringify(this.nameIsUsed ? character : this.name + character)} is not a property with a [value]`;
    }
    this.name = '';
    if (character === ';') {
      this.node = new Map();
      this.isFirstNode = this.opensTree;
      if (this.isOnMainLine && this.mainLine.length < MAX_NODES) this.mainLine.push(this.node);
      else if (this.isOnMainLine) this.fault ??= `its main line has over ${MAX_NODES} nodes`;
    }
    this.opensTree = character === '(';
    if (character === '(' && ++this.depth > MAX_SGF_NESTING)
      throw unreadable('too_deep', `The SGF nests deeper than ${MAX_SGF_NESTING} variations.`, {
        limit: MAX_SGF_NESTING,
      });
    if (character === ')') {
      this.isOnMainLine = false;
      if (--this.depth === 0) this.finish();
    }
  }

  private openValue(): void {
    // Old files pad names with small letters, as in "AddBlack".
    const name =
      this.name.replace(/[a-z]/g, '').length > 0 && this.name.length > 2
        ? this.name.replace(/[a-z]/g, '')
        : this.name.toUpperCase();
    if (name === '' && this.isOnMainLine) this.fault ??= 'a [value] has no property name';
    if (this.isFirstNode && ROOT_PROPERTIES.includes(name) && this.mainLine.length > 2) {
      this.finish('the next game starts before its closing ")"', 'cut_off');
      this.begin(this.node);
    }
    this.name = name;
    this.nameIsUsed = true;
    this.value = [];
    this.valueLength = 0;
  }

  /** Gives the number of characters that it has read. */
  private inValue(value: string[], text: string, index: number): number {
    const character = text[index];
    // An escaped line end only wraps the text, and may be two characters.
    const isWrap = this.isEscaped
      ? /[\r\n]/.test(character)
      : this.followsWrap && character === '\n';
    const wasEscaped = this.isEscaped;
    this.followsWrap = isWrap && character === '\r';
    this.isEscaped = !wasEscaped && character === '\\';
    if (isWrap || this.isEscaped) return 1;
    if (character === ']' && !wasEscaped) {
      this.closeValue(value.join(''));
      return 1;
    }
    PLAIN_TEXT.lastIndex = index;
    const piece = PLAIN_TEXT.exec(text)?.[0] ?? character;
    if (this.valueLength < MAX_VALUE_LENGTH)
      value.push(piece.slice(0, MAX_VALUE_LENGTH - this.valueLength));
    this.valueLength += piece.length;
    return piece.length;
  }

  private closeValue(value: string): void {
    this.value = null;
    if (!this.isOnMainLine || !this.wanted.has(this.name)) return;
    const values = this.node.get(this.name) ?? [];
    this.node.set(this.name, values);
    if (++this.valueCount <= MAX_VALUES) values.push(value);
    else this.fault ??= `its main line has over ${MAX_VALUES} values`;
  }
}

export function* mainLines(
  text: Iterable<string>,
  wanted: ReadonlySet<string>,
): Generator<Node[] | Refusal | null> {
  const scanner = new Scanner(wanted);
  for (const chunk of text) {
    try {
      scanner.scan(chunk);
    } finally {
      // Games read before an error are still valid, so they are yielded first.
      yield* scanner.found.splice(0);
    }
    yield null;
  }
  scanner.end();
  yield* scanner.found;
}
