/** The changes to a study's shape, other than adding a move. */
import { startsWith } from '../analysis/position';
import { isRefusal } from '../api/request';
import { changeNode, deleteNode, readNode, type Study } from '../api/studies';
import { confirm, notify } from '../notices';
import { describePoint } from '../text/describe';
import { t } from '../text/language';
import { draftsOf, dropDrafts } from './drafts';

/** The server promotes one move among its siblings, so each move on the way needs its own request. */
export async function makeMainLine(
  study: Study,
  moves: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  const parents = await Promise.all(
    moves.map((_, length) => readNode(study.id, moves.slice(0, length), signal)),
  );
  for (const [index, parent] of parents.entries()) {
    if (parent?.children[0]?.point !== moves[index])
      await changeNode(study, moves.slice(0, index + 1), { main: true }, signal);
  }
  notify(t.studies.branch.isMain);
}

/** Whether the branch is gone. Nothing is deleted that the question did not count. */
export async function deleteBranch(
  study: Study,
  moves: readonly string[],
  signal: AbortSignal,
): Promise<boolean> {
  const words = t.studies.branch;
  const parent = await readNode(study.id, moves.slice(0, -1), signal);
  const branch = parent?.children.find(({ point }) => point === moves.at(-1));
  const unsaved = draftsOf(study.id).filter((draft) => startsWith(draft.moves, moves));
  const size = branch?.nodeCount ?? unsaved.length;
  if (size === 0) return true;
  const name = `${moves.length}. ${describePoint(moves[moves.length - 1])}`;
  if (!(await confirm(words.question(name, size - 1), t.studies.delete, signal))) return false;
  try {
    if (parent && branch) await deleteNode(study, moves, parent.version, signal);
  } catch (error) {
    if (!isRefusal(error, 'version_conflict')) throw error;
    notify(...words.changed);
    return false;
  }
  dropDrafts(study.id, (path) => startsWith(path, moves));
  return true;
}
