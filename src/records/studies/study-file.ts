/** What the readers and writers of studies have in common. */
import type { Refusal } from '../../errors/refusal';
import type { Point } from '../../rules/point';
import { RULE_SETS, type RuleName } from '../../rules/rule-set';
import { MAX_LABEL_LENGTH, MAX_NODES } from '../../study/limits';
import type { MoveTree, Visit } from '../../study/tree';
import type { StartStones, TreeBuilder } from '../../study/tree-builder';
import type { NodeNotes, TreeNotes } from '../../study/tree-notes';
import { unreadable } from '../record';
import { cleanAndTruncate } from '../settings';

export const STUDY_FORMATS = ['sgf', 'lib'] as const;
export type StudyFormat = (typeof STUDY_FORMATS)[number];

export const MAX_TREES_PER_FILE = 1000;
/** Enough for a file that opens a variation at every move of the largest study. */
export const MAX_STUDY_NESTING = 2 * MAX_NODES;

export const tooDeep = (): Refusal =>
  unreadable('too_deep', `The file nests deeper than ${MAX_STUDY_NESTING} variations.`, {
    limit: MAX_STUDY_NESTING,
  });

export const STUDY_WARNINGS = [
  'rules_assumed',
  'encoding_guessed',
  'branch_dropped',
  'setup_dropped',
  'label_dropped',
  'label_shortened',
  'marks_dropped',
  'properties_dropped',
  'file_cut_off',
  'bytes_after_end',
] as const;
export type StudyWarning = (typeof STUDY_WARNINGS)[number];

/** What the caller says about a file. Rules and a size apply only where the file states none. */
export interface StudyHints {
  readonly rules?: RuleName;
  readonly size?: number;
  readonly encoding?: string;
}

export interface StudyOutline {
  readonly title: string | null;
  readonly rules: RuleName;
  readonly size: number;
  readonly setup: StartStones;
  readonly tree: MoveTree;
}

/** One tree of a file. */
export interface ReadStudy extends StudyOutline {
  readonly notes: TreeNotes;
  readonly warnings: readonly StudyWarning[];
}

/** Yields after each short stretch of work, so that a server can do other work in between. */
export type Steps<Result> = Generator<void, Result>;

/** Writes a file piece by piece, so that a study's comments need not all be in memory at once. */
export interface StudyWriter {
  /** Is given every node in preorder, from the root. */
  write(visit: Visit, notes: NodeNotes): string;
  end(): string;
}

/** PostgreSQL stores neither NUL nor half a surrogate pair. */
export const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '\uFFFD');

/** Labels a point in the builder's present position. `point` is null if the file names none that is on the board. */
export function addLabel(
  builder: TreeBuilder,
  point: Point | null,
  whole: string,
  warnings: Set<StudyWarning>,
): void {
  if (whole === '') return;
  if (!point) return void warnings.add('label_dropped');
  const clean = storable(whole);
  const text = clean.length > MAX_LABEL_LENGTH ? cleanAndTruncate(clean, MAX_LABEL_LENGTH) : clean;
  if (text !== clean) warnings.add('label_shortened');
  builder.addLabel({ point, text: text ?? clean });
}

/** The `wanted` rules, if they are played on this board. Otherwise the `usual` ones, with a warning. */
export function chooseRules(
  wanted: RuleName | null | undefined,
  size: number,
  usual: RuleName,
  warnings: Set<StudyWarning>,
): RuleName {
  if (wanted && (RULE_SETS[wanted].onlySize ?? size) === size) return wanted;
  warnings.add('rules_assumed');
  return usual;
}

export const listWarnings = (...sets: ReadonlySet<StudyWarning>[]): StudyWarning[] =>
  STUDY_WARNINGS.filter((warning) => sets.some((set) => set.has(warning)));
