/** Imports one file, and turns every way in which that can fail into an entry for the report. */
import { type ImportChoices, importFile, previewImport } from '../api/importing';
import { readCatalogue } from '../api/reading';
import { ownRefusal } from '../api/own-refusal';
import { Refused } from '../api/request';
import type { DryRunReport, Problem } from '../api/types';
import { type AskEncoding, isUnicode, mayBeMisread } from './encodings';
import type { FileOutcome } from './import-log';
import type { RecordFile } from './record-files';

const faulty = (fault: FileOutcome['fault']): FileOutcome => ({ imported: [], failed: [], fault });

function refused(problem: Problem): FileOutcome {
  const { failed, count = 0 } = problem;
  if (problem.kind !== 'every_game_failed' || !failed) return faulty(problem);
  return { imported: [], failed, moreFailed: count - failed.length };
}

/** Turns a refusal that another encoding might cure into a report, and throws any other. */
function reportOfUnreadText(error: unknown): DryRunReport {
  if (!(error instanceof Refused)) throw error;
  const { kind, failed = [] } = error.problem;
  if (kind !== 'every_game_failed' && kind !== 'no_game') throw error;
  return { imported: [], failed };
}

export async function sendFile(
  { path, open, encoding }: RecordFile,
  choices: ImportChoices,
  onBusy: () => void,
  askEncoding: AskEncoding,
  signal: AbortSignal,
): Promise<FileOutcome> {
  // If the limit cannot be read, the server still enforces it.
  const limit = (await readCatalogue(signal).catch(() => null))?.limits.importBytes;
  const file = await open().catch(() => null);
  if (file && limit && file.size > limit)
    return faulty(ownRefusal(413, 'payload_too_large', { kind: 'body', limit }).problem);
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (!bytes) return faulty('unopened');
  try {
    // A visitor cannot delete a game, so they check a guessed encoding before anything is stored.
    const guess = isUnicode(bytes)
      ? null
      : await previewImport(bytes, choices, onBusy, signal).catch(reportOfUnreadText);
    if (guess && mayBeMisread(guess)) {
      const answer = await askEncoding({
        path,
        guess,
        preview: (encoding, signal) =>
          previewImport(bytes, { ...choices, encoding }, () => {}, signal),
      });
      if (!answer) return faulty('skipped');
      encoding = answer.encoding;
    }
    return await importFile(bytes, { ...choices, encoding }, onBusy, signal);
  } catch (error) {
    return error instanceof Refused ? refused(error.problem) : faulty('unreachable');
  }
}
