import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { Refusal } from '../errors/refusal';
import { ImportQuery } from '../http/archive/schemas';
import { noGameFound, readRecords } from '../records/read';
import { printable } from '../render/escape';
import {
  type Failed,
  type Imported,
  Importer,
  type ImportOptions,
} from '../service/archive/importer';
import { loadConfig, policyOf } from './config';
import { openStore } from './database';
import { Failure, messageOf } from './failure';
import { collectGarbageSooner } from './heap';
import { fileBytes, findFiles, type RecordPath } from './record-files';

/** Batches are small because a server on the same SQLite file must wait during each commit. */
const GAMES_PER_COMMIT = 16;

/** Many archives have one game a file. Files up to this size are read together, to share a commit. */
const SMALL_FILE_BYTES = 4096;

type Outcome = Imported | Failed | { readonly detail: string };

function describeGame({ index, players }: Failed): string {
  const names = players.map(({ name }) => name).join(' - ');
  return names ? `game ${index + 1} (${names})` : `game ${index + 1}`;
}

class Report {
  private readonly counts = { imported: 0, duplicates: 0, failed: 0 };
  private readonly warnings = new Map<string, number>();
  /**
   * The progress bar is shown only on a terminal. `linewrap` makes the library shorten long lines
   * instead of turning the terminal's wrapping off, which Ctrl-C would leave off.
   */
  private readonly bars = process.stderr.isTTY
    ? new MultiBar(
        { format: '{bar} {percentage}%, {games} games, {eta_formatted} to go', linewrap: true },
        Presets.shades_classic,
      )
    : null;
  private readonly bar: SingleBar | undefined;

  constructor(totalBytes: number) {
    this.bar = this.bars?.create(totalBytes, 0, { games: 0 });
  }

  add(path: string, outcome: Outcome, bytesRead: number): void {
    if ('id' in outcome) {
      this.counts[outcome.duplicate ? 'duplicates' : 'imported']++;
      for (const warning of outcome.warnings)
        this.warnings.set(warning, (this.warnings.get(warning) ?? 0) + 1);
    } else {
      this.fail('index' in outcome ? `${path}, ${describeGame(outcome)}` : path, outcome.detail);
    }
    this.bar?.update(bytesRead, { games: this.counts.imported + this.counts.duplicates });
  }

  private fail(place: string, detail: string): void {
    this.counts.failed++;
    const line = `${printable(`${place}: ${detail}`)}\n`;
    if (this.bars) this.bars.log(line);
    else process.stderr.write(line);
  }

  finish(files: number, skipped: number): void {
    this.bars?.update();
    this.bars?.stop();
    const { imported, duplicates, failed } = this.counts;
    console.log(
      `${imported} imported, ${duplicates} already there, ${failed} failed, from ${files} ${files === 1 ? 'file' : 'files'}.`,
    );
    if (skipped > 0)
      console.log(
        `${skipped} skipped for not having a record's ending; name a file to import it anyway.`,
      );
    for (const [warning, count] of this.warnings)
      console.log(`${count} with the warning ${warning}.`);
    if (failed > 0) process.exitCode = 1;
  }
}

function parseOptions(flags: Record<string, string>): ImportOptions {
  const parsed = ImportQuery.safeParse(flags);
  if (parsed.success) return parsed.data;
  throw new Failure(
    parsed.error.issues
      .map(({ path, message }) => `--${String(path[0])} is not valid: ${message}.`)
      .join(' '),
  );
}

function groupsOf(files: readonly RecordPath[]): RecordPath[][] {
  const groups: RecordPath[][] = [];
  for (const file of files) {
    const last = groups.at(-1);
    const fits =
      last &&
      last.length < GAMES_PER_COMMIT &&
      Math.max(last[0].size, file.size) <= SMALL_FILE_BYTES;
    if (fits) last.push(file);
    else groups.push([file]);
  }
  return groups;
}

async function gather(stream: AsyncIterable<Outcome>): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const outcome of stream) outcomes.push(outcome);
  return outcomes;
}

export async function importFiles(
  paths: readonly string[],
  flags: Record<string, string>,
): Promise<void> {
  collectGarbageSooner();
  const options = parseOptions(flags);
  const config = loadConfig();
  const { files, skipped } = findFiles(paths);
  if (files.length === 0) throw new Failure(`There is no record file in ${paths.join(', ')}.`);
  const store = await openStore(config.DATABASE_URL, { asServer: false });
  const importer = new Importer(store, Date.now, policyOf(config), GAMES_PER_COMMIT);
  const report = new Report(files.reduce((sum, { size }) => sum + size, 0));
  let bytesRead = 0;

  /** Yields the outcome of each game as it is stored, or an error that concerns the whole file. */
  async function* outcomesOf({ path, size }: RecordPath): AsyncGenerator<Outcome> {
    let counted = 0;
    // The start is read more than once, to tell the encoding and the format.
    let position = 0;
    try {
      const bytes = fileBytes(path, (read) => (position = read));
      let isEmpty = true;
      for await (const outcome of importer.load(readRecords(bytes, options), options)) {
        bytesRead += position - counted;
        [counted, isEmpty] = [position, false];
        yield outcome;
      }
      if (isEmpty) throw noGameFound();
    } catch (error) {
      if (error instanceof Refusal && error.code === 'unavailable') {
        throw new Failure(
          `The database failed at ${path}: ${messageOf(error)}. Run the command again to go on.`,
        );
      }
      yield { detail: messageOf(error) };
    }
    bytesRead += size - counted;
  }

  try {
    for (const group of groupsOf(files)) {
      const streams = group.map(outcomesOf);
      const outcomes = group.length > 1 ? await Promise.all(streams.map(gather)) : streams;
      for (const [index, { path }] of group.entries())
        for await (const outcome of outcomes[index]) report.add(path, outcome, bytesRead);
    }
  } finally {
    report.finish(files.length, skipped);
    await store.close();
  }
}
