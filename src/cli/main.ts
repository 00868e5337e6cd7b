#!/usr/bin/env node
/** The `gomoku` command. Each subcommand loads its own code, so none pays for another's start. */

import { Command } from 'commander';
import { printable } from '../render/escape';
import { Failure } from './failure';
import { PACKAGE } from './package';

/* eslint-disable @typescript-eslint/no-require-imports -- `import()` would need a different path from source and from the build */
const load = {
  serve: () => require('./serve') as typeof import('./serve'),
  import: () => require('./import') as typeof import('./import'),
  backup: () => require('./backup') as typeof import('./backup'),
  copy: () => require('./copy') as typeof import('./copy'),
  pbrain: () => require('./pbrain') as typeof import('./pbrain'),
};

const program = new Command('gomoku')
  .description(PACKAGE.description)
  .version(PACKAGE.version)
  .showHelpAfterError();

program
  .command('serve')
  .description('run the server, with settings from the environment or .env')
  .action(() => load.serve().serve());

program
  .command('import')
  .description('load game records into the database, also beside a running server')
  .argument('<files-or-folders...>')
  .option('--rules <name>', 'for games whose file does not state their rules')
  .option('--size <n>', 'for games whose file does not state their size')
  .option('--format <name>', 'sgf, psq, pos, rif, json, playok or c5, in place of detecting it')
  .option('--visibility <public|unlisted>')
  .action((paths: string[], flags: Record<string, string>) =>
    load.import().importFiles(paths, flags),
  );

program
  .command('backup')
  .description('copy the SQLite database to a new file, also while a server runs')
  .argument('<file>')
  .action((file: string) => load.backup().backup(file));

program
  .command('copy')
  .description('copy a whole database into an empty one, as from SQLite to PostgreSQL')
  .requiredOption('--from <url>')
  .requiredOption('--to <url>')
  .action((options: { from: string; to: string }) => load.copy().copy(options));

program
  .command('pbrain')
  .description('play as a Gomocup-protocol engine on standard input and output')
  .option('--level <1-8>', 'playing strength', '8')
  .action((options: { level: string }) => load.pbrain().pbrain(options));

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof Failure ? `gomoku: ${printable(error.message)}` : error);
  process.exitCode = 1;
});
