/** Imports one file, and turns every way in which that can fail into an entry for the report. */
import { type ImportChoices, importFile } from '../api/importing';
import { readCatalogue } from '../api/reading';
import { ownRefusal } from '../api/own-refusal';
import { Refused } from '../api/request';
import type { Problem } from '../api/types';
import type { FileOutcome } from './import-log';
import type { RecordFile } from './record-files';

const faulty = (fault: FileOutcome['fault']): FileOutcome => ({ imported: [], failed: [], fault });

function refused(problem: Problem): FileOutcome {
  const { failed, count = 0 } = problem;
  if (problem.kind !== 'every_game_failed' || !failed) return faulty(problem);
  return { imported: [], failed, moreFailed: count - failed.length };
}

export async function sendFile(
  { open }: RecordFile,
  choices: ImportChoices,
  onBusy: () => void,
  signal: AbortSignal,
): Promise<FileOutcome> {
  // If the limit cannot be read, the server still enforces it.
  const limit = (await readCatalogue(signal).catch(() => null))?.limits.importBytes;
  const file = await open().catch(() => null);
  if (file && limit && file.size > limit)
    return faulty(ownRefusal(413, 'payload_too_large', { kind: 'body', limit }).problem);
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (!bytes) return faulty('unopened');
  return importFile(bytes, choices, onBusy, signal).catch((error: unknown) =>
    error instanceof Refused ? refused(error.problem) : faulty('unreachable'),
  );
}
