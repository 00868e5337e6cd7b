/** Sends the chosen files one after another. It belongs to no screen, so it goes on behind any. */
import { API_ADDRESS } from '../api/address';
import type { ImportChoices } from '../api/importing';
import { makeKey } from '../api/request';
import { load, save } from '../storage';
import type { AskEncoding, EncodingAnswer, GuessedFile } from './encodings';
import { type FileOutcome, type LoggedFile, loggedFiles, logFile } from './import-log';
import type { RecordFile, Selection } from './record-files';
import { sendFile } from './send-file';

/** The files of one report: those chosen together, and any that were added while they were sent. */
export interface Batch {
  readonly id: string;
  total: number;
  skipped: number;
}

/** The import waits until this is answered or the import is stopped. */
export interface EncodingQuestion extends GuessedFile {
  /** Null skips the file. */
  readonly answer: (answer: EncodingAnswer | null) => void;
}

interface Run {
  readonly batch: Batch;
  readonly queue: { readonly file: RecordFile; readonly choices: ImportChoices }[];
  readonly stopper: AbortController;
  done: number;
  isServerBusy: boolean;
  question?: EncodingQuestion;
  /** The visitor's answer for every further file whose encoding has to be guessed. */
  standingAnswer?: EncodingAnswer;
}

const BATCH_KEY = `${API_ADDRESS} import batch`;

const changes = new EventTarget();
let run: Run | null = null;

export const announceChange = (): void => void changes.dispatchEvent(new Event('change'));

export function onImportChange(listener: () => void, signal?: AbortSignal): void {
  changes.addEventListener('change', listener, { signal });
}

export const runningImport = (): Readonly<Run> | null => run;

export const lastBatch = (): Batch | null => run?.batch ?? load(BATCH_KEY);

export const filesOf = ({ id }: Batch): LoggedFile[] =>
  loggedFiles().filter(({ batchId }) => batchId === id);

export function closeReport(): void {
  save(BATCH_KEY, null);
  announceChange();
}

export function stopImport(): void {
  run?.stopper.abort();
  run?.question?.answer(null);
  run = null;
  announceChange();
}

/** Gives the batch when it has been sent, or null if the files joined one that was under way. */
export async function enqueue(
  { files, skipped }: Selection,
  choices: ImportChoices,
): Promise<Batch | null> {
  const isUnderWay = run !== null;
  run ??= {
    batch: { id: makeKey(), total: 0, skipped: 0 },
    queue: [],
    stopper: new AbortController(),
    done: 0,
    isServerBusy: false,
  };
  const { batch, queue } = run;
  for (const file of files) queue.push({ file, choices });
  batch.total += files.length;
  batch.skipped += skipped;
  save(BATCH_KEY, batch);
  announceChange();
  if (isUnderWay) return null;
  await sendAll(run);
  return batch;
}

/** With no connection, or after the visitor declined to give the key, every other file would fail too. */
const endsTheImport = ({ fault }: FileOutcome): boolean =>
  fault === 'unreachable' || (typeof fault === 'object' && fault.status === 401);

async function waitForAnswer(current: Run, file: GuessedFile): Promise<EncodingAnswer | null> {
  const { signal } = current.stopper;
  signal.throwIfAborted();
  const answer = await new Promise<EncodingAnswer | null>((resolve) => {
    current.question = { ...file, answer: resolve };
    current.isServerBusy = false;
    announceChange();
  });
  current.question = undefined;
  if (answer?.isForRemainingFiles) current.standingAnswer = answer;
  announceChange();
  return answer;
}

async function sendAll(current: Run): Promise<void> {
  const { signal } = current.stopper;
  const noteBusy = (): void => {
    current.isServerBusy = true;
    announceChange();
  };
  const askEncoding: AskEncoding = async (file) =>
    current.standingAnswer ?? waitForAnswer(current, file);
  addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
  for (const { file, choices } of current.queue) {
    const outcome = await sendFile(file, choices, noteBusy, askEncoding, signal);
    // A file that got through just before Stop still belongs in the report.
    if (signal.aborted && outcome.fault) return;
    await logFile({ ...outcome, batchId: current.batch.id, path: file.path });
    current.done++;
    current.isServerBusy = false;
    announceChange();
    if (endsTheImport(outcome)) break;
  }
  if (run === current) stopImport();
}
