import { FailedPrecondition, notAllowed, Refusal } from '../errors/refusal';
import { MAX_NODES } from './limits';

export const studyNotFound = (): Refusal =>
  new Refusal('study_not_found', 'There is no study with this id. It may have been deleted.');

export const nodeNotFound = (): Refusal =>
  new Refusal(
    'node_not_found',
    "The study does not have this line. A node's `children` are the moves that it has, and PUT adds a line.",
  );

/** `ifMatch` holds the versions at which a change may be made. Without it, any will do. */
export function checkVersion(version: number, ifMatch?: readonly number[]): Refusal | null {
  if (ifMatch?.includes(version) ?? true) return null;
  const detail = `The study is at version ${version}, not the one expected. Read it again before you change it.`;
  return new FailedPrecondition('version_conflict', detail, { version });
}

export const changedDuringExport = (version: number): Refusal =>
  new Refusal('version_conflict', 'The study changed while it was being exported. Try again.', {
    version,
  });

export const tooManyNodes = (count: number): Refusal =>
  notAllowed(
    'study_full',
    `A study holds at most ${MAX_NODES} nodes, and this one would have ${count}. Delete a branch, or start another study.`,
    { count, limit: MAX_NODES },
  );

export const noNumbersLeft = (): Refusal =>
  notAllowed(
    'study_full',
    'Too many nodes have been added to this study and deleted again. Export it, and import the file as a new study.',
  );
