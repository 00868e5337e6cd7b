import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { Refusal } from '../game/refusal';
import { ImportQuery } from '../http/schemas/records';
import { noGameFound, readRecords } from '../records/read';
import { printable } from '../render/escape';
import { Importer, type ImportOptions } from '../service/importer';
import { loadConfig, policyOf } from './config';
import { openStore } from './database';
import { Failure, messageOf } from './failure';
import { collectGarbageSooner } from './heap';
import { fileBytes, findFiles } from './record-files';

/** A server on the same SQLite file waits while these are committed. */
const GAMES_A_COMMIT = 16;

class Report {
  private readonly counts = { imported: 0, duplicates: 0, failed: 0 };
  private readonly warnings = new Map<string, number>();
  /** A log file gets no bar. Lines are cut, since Ctrl-C would leave wrapping switched off. */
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

  add(duplicate: boolean, warnings: readonly string[]): void {
    this.counts[duplicate ? 'duplicates' : 'imported']++;
    for (const warning of warnings)
      this.warnings.set(warning, (this.warnings.get(warning) ?? 0) + 1);
  }

  fail(place: string, detail: string): void {
    this.counts.failed++;
    const line = `${printable(`${place}: ${detail}`)}\n`;
    if (this.bars) this.bars.log(line);
    else process.stderr.write(line);
  }

  advance(bytes: number): void {
    this.bar?.update(bytes, { games: this.counts.imported + this.counts.duplicates });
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
  const importer = new Importer(store, Date.now, policyOf(config), GAMES_A_COMMIT);
  const report = new Report(files.reduce((sum, { size }) => sum + size, 0));
  let bytesBefore = 0;

  async function importFile(path: string): Promise<void> {
    let position = 0;
    let isEmpty = true;
    for await (const outcome of importer.load(
      readRecords(
        fileBytes(path, (read) => (position = read)),
        options,
      ),
      options,
    )) {
      if ('id' in outcome) report.add(outcome.duplicate, outcome.warnings);
      else report.fail(`${path}, game ${outcome.index + 1}`, outcome.detail);
      report.advance(bytesBefore + position);
      isEmpty = false;
    }
    if (isEmpty) throw noGameFound();
  }

  try {
    for (const { path, size } of files) {
      await importFile(path).catch((error: unknown) => {
        if (error instanceof Refusal && error.code === 'unavailable') {
          throw new Failure(
            `The database failed at ${path}: ${messageOf(error)}. Run the command again to go on.`,
          );
        }
        report.fail(path, messageOf(error));
      });
      report.advance((bytesBefore += size));
    }
  } finally {
    report.finish(files.length, skipped);
    await store.close();
  }
}
