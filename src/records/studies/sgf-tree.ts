/** Builds one study from the nodes and variations of an SGF tree. */
import { isOnBoard, PASS } from '../../rules/point';
import { ANNOTATIONS, VERDICTS } from '../codecs/sgf-syntax';
import { onLine, parseMove } from '../codecs/sgf-values';
import { unreadable } from '../record';
import { readMove, readRoot, type Root, SETUP_COLORS, type Value } from './sgf-root';
import {
  addLabel,
  listWarnings,
  MAX_STUDY_NESTING,
  type ReadStudy,
  storable,
  type StudyHints,
  type StudyWarning,
  tooDeep,
} from './study-file';

/** A node's values are held until it ends, because its move may come last. A full board of labels and stones is far fewer. */
const MAX_HELD_VALUES = 10_000;
const IN_ANY_NODE = new Set(['B', 'W', 'C', 'LB', ...SETUP_COLORS.keys()]);
const IN_THE_ROOT = new Set('GM SZ RU GN PL'.split(' '));
/** These describe the file or how to show it, so nothing is lost with them. */
const ABOUT_THE_FILE = new Set('FF CA AP ST'.split(' '));

const isMove = ({ name }: Value): boolean => name === 'B' || name === 'W';

export class SgfTree {
  readonly warnings = new Set<StudyWarning>();
  /** Null until the first move or variation. The nodes before that all describe the start. */
  private root: Root | null = null;
  private values: Value[] = [];
  private nodeStart = 0;
  private nodeHasMove = false;
  /** For each open variation, the place that it left from. */
  private readonly variations: number[] = [];

  constructor(
    readonly line: number,
    private readonly hints: StudyHints,
    private readonly nodesBefore: number,
  ) {}

  get isInVariation(): boolean {
    return this.variations.length > 0;
  }

  addValue(name: string, text: string, line: number): void {
    if (!IN_ANY_NODE.has(name) && (this.root || !IN_THE_ROOT.has(name)))
      return this.drop(name, text);
    const value = { name, text, line };
    this.nodeHasMove ||= isMove(value);
    if (this.values.push(value) > MAX_HELD_VALUES)
      throw unreadable(
        'broken_syntax',
        `The SGF is broken on line ${line}: one position has over ${MAX_HELD_VALUES} values.`,
        { lineNumber: line },
      );
  }

  endNode(): void {
    if (this.root || this.nodeHasMove) this.applyValues();
    else this.nodeStart = this.values.length;
  }

  beginVariation(): void {
    if (this.variations.push(this.applyValues().builder.place) > MAX_STUDY_NESTING) throw tooDeep();
  }

  endVariation(): void {
    this.applyValues().builder.returnTo(this.variations.pop() as number);
  }

  end(): ReadStudy {
    const { builder, ...settings } = this.applyValues();
    const { setup, tree, notes } = builder;
    const warnings = listWarnings(this.warnings, builder.warnings);
    return { ...settings, setup, tree, notes, warnings };
  }

  private drop(name: string, text: string): void {
    if (VERDICTS.has(name)) this.warnings.add('marks_dropped');
    else if (text.trim() === '' || ABOUT_THE_FILE.has(name)) return;
    else
      this.warnings.add(
        ANNOTATIONS.has(name) && name !== 'N' ? 'marks_dropped' : 'properties_dropped',
      );
  }

  private applyValues(): Root {
    const { values, nodeStart, hints, nodesBefore, warnings } = this;
    if (this.root && values.length === 0) return this.root;
    if (this.root && values.some(({ name, text }) => SETUP_COLORS.has(name) && text.trim())) {
      // Without these stones, the moves after them would be played in another position.
      warnings.add('setup_dropped');
      this.root.builder.dropBranch();
    }
    const root = (this.root ??= onLine(this.line, () =>
      readRoot(values, hints, nodesBefore, warnings),
    ));
    const node = values.splice(nodeStart);
    for (const value of values) this.apply(root, value);
    for (const value of node) if (isMove(value)) this.apply(root, value);
    for (const value of node) if (!isMove(value)) this.apply(root, value);
    [this.values, this.nodeStart] = [[], 0];
    return root;
  }

  private apply({ builder, size }: Root, value: Value): void {
    const { name, text } = value;
    onLine(value.line, () => {
      if (isMove(value)) builder.play(readMove(name, text, size), name === 'B' ? 'black' : 'white');
      else if (name === 'C') builder.addComment(storable(text));
      else if (name === 'LB') {
        const colon = text.indexOf(':');
        const point = colon < 0 ? null : parseMove(text.slice(0, colon), size);
        const isPlaced = point !== null && point !== PASS && isOnBoard(point, size);
        addLabel(builder, isPlaced ? point : null, text.slice(colon + 1), this.warnings);
      }
    });
  }
}
