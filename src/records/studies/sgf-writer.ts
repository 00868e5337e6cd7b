import { type Color, opposite } from '../../rules/color';
import { columnLetter } from '../../rules/point';
import { type Move, ROOT, type Visit } from '../../study/tree';
import type { NodeNotes } from '../../study/tree-notes';
import { titleOfRules } from '../metadata';
import type { StudyOutline, StudyWriter } from './study-file';

const LINE_LENGTH = 80;

const letters = (move: Move): string =>
  move ? columnLetter(move.col) + columnLetter(move.row) : '';
const initial = (color: Color): string => (color === 'black' ? 'B' : 'W');

/**
 * SGF does not ask for `[` to be escaped, but a reader that forgives unescaped brackets could pair it
 * with the wrong `]`. A reader takes CRLF for one line feed, so a real CRLF gets a second CR.
 */
const escapeText = (text: string): string =>
  text.replace(/[\\[\]]/g, '\\$&').replaceAll('\r\n', '\r\r\n');

const property = (name: string, values: readonly string[]): string =>
  values.length > 0 ? `${name}[${values.join('][')}]` : '';

export class SgfWriter implements StudyWriter {
  /** The depth of the first move of each open variation. */
  private readonly variations: number[] = [];
  private column = 0;

  constructor(private readonly study: StudyOutline) {}

  write(visit: Visit, { comment, labels }: NodeNotes): string {
    const labelValues = labels.map(
      ({ point, text }) => `${letters(point)}:${escapeText(text).replaceAll(':', '\\:')}`,
    );
    const text =
      (visit.node === ROOT ? this.root() : this.move(visit)) +
      property('C', comment ? [escapeText(comment)] : []) +
      property('LB', labelValues);
    this.column += text.length;
    if (visit.node !== ROOT && this.column < LINE_LENGTH) return text;
    this.column = 0;
    return `${text}\n`;
  }

  end(): string {
    return `${')'.repeat(this.variations.length)})\n`;
  }

  private root(): string {
    const { title, rules, size, setup } = this.study;
    const isUsual = setup.black.length + setup.white.length === 0 && setup.toMove === 'black';
    return [
      `(;FF[4]GM[4]CA[UTF-8]SZ[${size}]RU[${titleOfRules(rules)}]`,
      property('GN', title ? [escapeText(title)] : []),
      property('AB', setup.black.map(letters)),
      property('AW', setup.white.map(letters)),
      property('PL', isUsual ? [] : [initial(setup.toMove)]),
    ].join('');
  }

  private move({ node, depth }: Visit): string {
    const { tree, setup } = this.study;
    const { variations } = this;
    const openBefore = variations.length;
    while ((variations.at(-1) ?? 0) >= depth) variations.pop();
    const closes = ')'.repeat(openBefore - variations.length);
    const isVariation = !tree.isOnlyChild(node);
    if (isVariation) variations.push(depth);
    const color = depth % 2 === 1 ? setup.toMove : opposite(setup.toMove);
    return `${closes}${isVariation ? '(' : ''};${initial(color)}[${letters(tree.moveOf(node))}]`;
  }
}
