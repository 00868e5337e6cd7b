/** The sentence beside a study's board that says where the visitor stands. */
import type { StudyNode } from '../api/studies';
import { t } from '../text/language';

interface Circumstances {
  readonly isAuthor: boolean;
  readonly hasDraft: boolean;
  /** The last attempt to load the position failed. */
  readonly hasFailed: boolean;
}

/** `node` is undefined until it has loaded, and null if the study lacks it. */
export function remarkOn(
  node: StudyNode | null | undefined,
  { isAuthor, hasDraft, hasFailed }: Circumstances,
): string {
  const { remarks } = t.studies;
  if (hasDraft) return isAuthor ? '' : remarks.lockedOut;
  if (node === null) return remarks.outside;
  if (!node && hasFailed) return remarks.notLoaded;
  if (!node) return isAuthor ? '' : t.loading;
  const isEnd = node.children.length === 0;
  if (isAuthor) return isEnd && node.moves.length === 0 ? remarks.empty : '';
  if (node.comment) return '';
  return isEnd ? remarks.end : remarks.goOn;
}
