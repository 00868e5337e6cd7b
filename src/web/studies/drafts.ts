/**
 * An author's moves and notes that the server has not confirmed. Each keystroke is stored in the
 * browser, so a draft outlasts a step to another node, a reload and a dead network.
 */
import { API_ADDRESS } from '../api/address';
import { load, save } from '../storage';
import { agreeOn, type Notes, type Part, PARTS } from './notes';

export interface Draft {
  readonly moves: readonly string[];
  readonly notes: Notes;
  /** What the server had when the typing began. Anything else there is someone else's writing. */
  readonly base: Notes;
  /** What was sent and not answered, and so may be on the server too. */
  readonly sent?: Notes;
  /** The last of `moves` was played on the board, and is to be stored even without notes. */
  readonly isNewMove?: boolean;
}

const keyOf = (studyId: string): string => `${API_ADDRESS} drafts ${studyId}`;

/** Read afresh each time, since another tab may have the same study open. */
export const draftsOf = (studyId: string): Draft[] => load(keyOf(studyId)) ?? [];

export const draftAt = (studyId: string, moves: readonly string[]): Draft | undefined =>
  draftsOf(studyId).find((draft) => draft.moves.join() === moves.join());

/** Drafts keep their order, since the first move that is sent for a position becomes its main line. */
export function keepDraft(studyId: string, draft: Draft): void {
  const drafts = draftsOf(studyId);
  const index = drafts.findIndex(({ moves }) => moves.join() === draft.moves.join());
  drafts[index < 0 ? drafts.length : index] = draft;
  save(keyOf(studyId), drafts);
}

export function dropDrafts(
  studyId: string,
  isDropped: (moves: readonly string[]) => boolean,
): void {
  const others = draftsOf(studyId).filter(({ moves }) => !isDropped(moves));
  save(keyOf(studyId), others);
}

export const dropDraft = (studyId: string, at: readonly string[]): void =>
  dropDrafts(studyId, (moves) => moves.join() === at.join());

/** Only these are sent, so that a new label cannot undo someone else's new comment. */
export const changedParts = ({ notes, base, sent = base }: Draft): Part[] =>
  PARTS.filter((part) => !agreeOn(part, notes, base) || !agreeOn(part, notes, sent));

export const conflictsWith = (draft: Draft, stored: Notes): boolean =>
  changedParts(draft).some((part) =>
    [draft.base, draft.sent, draft.notes].every((own) => !own || !agreeOn(part, own, stored)),
  );
