/**
 * Finds the main line of each tree in SGF text. That line is every node before the tree's first
 * `)`, so variations need only be counted: there is no recursion, and no tree is built.
 */
import { Refusal } from '../../game/refusal';
import { unreadable } from '../record';

export type Node = Map<string, string[]>;

export const MAX_SGF_NESTING = 100_000;
const MAX_NODES = 20_000;
/** More than is kept of any property. */
const MAX_VALUE_LENGTH = 10_000;
const MAX_PROPERTIES = 200;
const MAX_VALUES = 1000;
/** These open a game, so in a variation they show that the game before was never closed. */
const ROOT_PROPERTIES = ['GM', 'FF', 'SZ'];

class Scanner {
  readonly found: (Node[] | Refusal)[] = [];
  /** The last tree waits, because moves after it would show that it was closed too early. */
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
  private value: string | null = null;
  private isEscaped = false;
  private followsWrap = false;

  scan(text: string): void {
    for (const character of text) {
      if (this.value !== null) this.inValue(character);
      else if (this.depth > 0) this.inTree(character);
      else this.betweenTrees(character);
    }
  }

  end(): void {
    if (this.depth > 0)
      this.finish(
        this.value === null ? 'it ends before its closing ")"' : 'a value has no closing "]"',
      );
    this.release();
  }

  private release(): void {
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
        this.closed = unreadable('The SGF is broken: moves stand outside its "(;" and ")".');
      this.outside = this.outside.slice(-1) + character;
    }
  }

  private begin(root: Node): void {
    this.release();
    this.outside = '';
    this.depth = 1;
    this.node = root;
    this.mainLine = [root];
    this.isOnMainLine = true;
    this.isFirstNode = false;
    this.fault = null;
  }

  private finish(fault = this.fault): void {
    this.closed = fault
      ? unreadable(`The SGF is broken at node ${this.mainLine.length}: ${fault}.`)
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
      throw unreadable(`The SGF nests deeper than ${MAX_SGF_NESTING} variations.`);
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
      this.finish('the next game starts before its closing ")"');
      this.begin(this.node);
    }
    this.name = name;
    this.nameIsUsed = true;
    this.value = '';
  }

  private inValue(character: string): void {
    const value = this.value ?? '';
    if (this.isEscaped || (character !== '\\' && character !== ']')) {
      // An escaped line end only wraps the text, and may be two characters.
      const isWrap = this.isEscaped
        ? /[\r\n]/.test(character)
        : this.followsWrap && character === '\n';
      this.followsWrap = isWrap && character === '\r';
      if (!isWrap && value.length < MAX_VALUE_LENGTH) this.value = value + character;
      this.isEscaped = false;
    } else if (character === '\\') {
      this.isEscaped = true;
    } else {
      const values = this.node.get(this.name) ?? [];
      if (values.length < MAX_VALUES) values.push(value);
      if (this.node.size < MAX_PROPERTIES) this.node.set(this.name, values);
      else if (this.isOnMainLine) this.fault ??= `a node has over ${MAX_PROPERTIES} properties`;
      this.value = null;
    }
  }
}

export function* mainLines(text: Iterable<string>): Generator<Node[] | Refusal | null> {
  const scanner = new Scanner();
  for (const chunk of text) {
    try {
      scanner.scan(chunk);
    } finally {
      // The games before a fault are good.
      yield* scanner.found.splice(0);
    }
    yield null;
  }
  scanner.end();
  yield* scanner.found;
}
