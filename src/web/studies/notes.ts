/** What an author writes on a node. */
import type { Label, StudyNode } from '../api/studies';

export interface Notes {
  readonly comment: string;
  readonly labels: readonly Label[];
}

export type Part = keyof Notes;
export const PARTS: readonly Part[] = ['comment', 'labels'];

export const notesOf = (node: StudyNode | null): Notes => ({
  comment: node?.comment ?? '',
  labels: node?.labels ?? [],
});

/** A label is blank while its text is being replaced, and counts as none. */
export const writtenLabels = ({ labels }: Notes): Label[] =>
  labels.filter(({ text }) => text.trim());

/** Pasted text may hold a NUL, which the server refuses and the author cannot see. */
export const withoutNul = ({ comment, labels }: Notes): Notes => ({
  comment: comment.replaceAll('\0', ''),
  labels: labels.map(({ point, text }) => ({ point, text: text.replaceAll('\0', '') })),
});

const comparableText = (notes: Notes, part: Part): string =>
  part === 'comment'
    ? notes.comment
    : JSON.stringify(
        writtenLabels(notes)
          .map(({ point, text }) => `${point} ${text}`)
          .sort(),
      );

export const agreeOn = (part: Part, one: Notes, other: Notes): boolean =>
  comparableText(one, part) === comparableText(other, part);

/** `notes`, with the given parts taken from `source`. */
export const withParts = (notes: Notes, parts: readonly Part[], source: Notes): Notes => ({
  comment: (parts.includes('comment') ? source : notes).comment,
  labels: (parts.includes('labels') ? source : notes).labels,
});

/** Where both have a label on one point, `mine` stays. */
export const joinNotes = (theirs: Notes, mine: Notes): Notes => ({
  comment: [...new Set([theirs.comment, mine.comment])].filter(Boolean).join('\n\n'),
  labels: [
    ...theirs.labels.filter(({ point }) => !mine.labels.some((label) => label.point === point)),
    ...mine.labels,
  ],
});
