import { Refusal } from '../errors/refusal';
import { ImportQuery } from '../http/archive/schemas';
import { noGameFound, readRecords } from '../records/read';
import { Importer } from '../service/archive/importer';
import { loadConfig, policyOf } from './config';
import { openStore } from './database';
import { Failure, messageOf } from './failure';
import { parseFlags } from './flags';
import { collectGarbageSooner } from './heap';
import { type Outcome, Report } from './import-report';
import { findFiles, type RecordSource, sourcesOf } from './record-files';

/** Batches are small because a server on the same SQLite file must wait during each commit. */
const GAMES_PER_COMMIT = 16;

/** Many archives have one game a file. Files up to this size are read together, to share a commit. */
const SMALL_FILE_BYTES = 4096;

async function* groupsOf(sources: AsyncIterable<RecordSource>): AsyncGenerator<RecordSource[]> {
  let group: RecordSource[] = [];
  for await (const source of sources) {
    const isFull = group.length === GAMES_PER_COMMIT;
    if (isFull || (group.length > 0 && Math.max(group[0].size, source.size) > SMALL_FILE_BYTES)) {
      yield group;
      group = [];
    }
    group.push(source);
  }
  yield group;
}

async function gather(stream: AsyncIterable<Outcome>): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const outcome of stream) outcomes.push(outcome);
  return outcomes;
}

export async function importFiles(
  paths: readonly string[],
  flags: Record<string, string | boolean>,
): Promise<void> {
  collectGarbageSooner();
  const options = parseFlags(ImportQuery, flags);
  const config = loadConfig();
  const found = findFiles(paths);
  const noRecordFile = new Failure(`There is no record file in ${paths.join(', ')}.`);
  if (found.files.length === 0) throw noRecordFile;
  const store = await openStore(config.DATABASE_URL, { asServer: false });
  const importer = new Importer(store, Date.now, policyOf(config), GAMES_PER_COMMIT);
  const report = new Report(
    found.files.reduce((sum, { size }) => sum + size, 0),
    options.dryRun ?? false,
  );
  const seen = new Set<string>();
  let bytesRead = 0;
  let fileCount = 0;

  /** Yields the outcome of each game as it is stored, or an error that concerns the whole file. */
  async function* outcomesOf(source: RecordSource): AsyncGenerator<Outcome> {
    let counted = 0;
    // The start is read more than once, to tell the encoding and the format.
    let position = 0;
    try {
      const bytes = source.open((read) => (position = read));
      let isEmpty = true;
      for await (const outcome of importer.load(readRecords(bytes, options), options, seen)) {
        bytesRead += position - counted;
        [counted, isEmpty] = [position, false];
        yield outcome;
      }
      if (isEmpty) throw noGameFound();
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unavailable') {
        throw new Failure(
          `The database failed at ${source.path()}: ${messageOf(error)}. Run the command again to go on.`,
        );
      }
      yield { detail: messageOf(error) };
    }
    bytesRead += source.storedSize - counted;
  }

  try {
    for await (const group of groupsOf(sourcesOf(found))) {
      fileCount += group.length;
      const streams = group.map(outcomesOf);
      const outcomes = group.length > 1 ? await Promise.all(streams.map(gather)) : streams;
      for (const [index, { path }] of group.entries())
        for await (const outcome of outcomes[index]) report.add(path, outcome, bytesRead);
    }
  } finally {
    report.finish(fileCount, found.skipped);
    await store.close();
  }
  // What an archive holds is known only once it has been opened.
  if (fileCount === 0) throw noRecordFile;
}
