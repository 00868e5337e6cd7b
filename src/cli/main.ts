#!/usr/bin/env node
/** The `gomoku` command. A subcommand's code is loaded only when it runs, to keep start-up fast. */

import { Command, InvalidArgumentError, Option } from 'commander';
import { printable } from '../render/escape';
import { Failure } from './failure';
import { PACKAGE } from './package';
import type { PlayOptions } from './play/play';

/* eslint-disable @typescript-eslint/no-require-imports -- `import()` would need a different path from source and from the build */
const load = {
  serve: () => require('./serve') as typeof import('./serve'),
  import: () => require('./import') as typeof import('./import'),
  review: () => require('./review') as typeof import('./review'),
  backup: () => require('./backup') as typeof import('./backup'),
  copy: () => require('./copy') as typeof import('./copy'),
  play: () => require('./play/play') as typeof import('./play/play'),
  pbrain: () => require('./pbrain') as typeof import('./pbrain'),
};

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const program = new Command('gomoku')
  .description(PACKAGE.description)
  .version(PACKAGE.version)
  .showHelpAfterError();

program
  .command('serve')
  .description('run the server, with settings from the environment or .env')
  .action(() => load.serve().serve());

program
  .command('play')
  .description('play in the terminal, against the computer or a friend')
  .option('--url <address>', 'the server; by default one on the configured database')
  .option('--user <name>', 'sign in, with a password that is asked for; or set GOMOKU_TOKEN')
  .option('--game <id>', 'go on with this game')
  .option('--token <token...>', "with --game: your seats' tokens, if it has them")
  .option('--rules <name>', 'freestyle, standard, renju or caro')
  .option('--opening <name>', 'an opening protocol, such as rif or swap2')
  .option('--size <n>', 'the width of the board', wholeNumber)
  .option('--level <1-8>', "the computer's strength", wholeNumber)
  .addOption(
    new Option('--color <color>', 'yours, against the computer')
      .choices(['black', 'white'])
      .default('black'),
  )
  .action((options: PlayOptions) => load.play().play(options));

program
  .command('import')
  .description(
    'load game records, loose or in zip archives, into the database, also beside a running server',
  )
  .argument('<files-or-folders...>')
  .option('--rules <name>', 'for games whose file does not state their rules')
  .option('--size <n>', 'for games whose file does not state their size')
  .option(
    '--format <name>',
    'sgf, psq, pos, rif, json, playok, c5, link or sav, in place of detecting it',
  )
  .option('--encoding <name>', 'such as gbk, big5 or shift_jis, in place of detecting it')
  .option('--visibility <public|unlisted>')
  .option('--dry-run', 'report what would happen, and store nothing')
  .action((paths: string[], flags: Record<string, string | boolean>) =>
    load.import().importFiles(paths, flags),
  );

program
  .command('review')
  .description(
    'make the reviews and puzzles that finished games lack, also beside a running server',
  )
  .option('--q <text>', "part of a player's name, the event or the note")
  .option('--player <name>', "a player's whole name")
  .option('--account <username>', 'an account that has a seat')
  .option('--event <name>', "the event's whole name")
  .option('--rules <name>', 'freestyle, standard, renju or caro')
  .option('--opening <name>', 'an opening protocol, such as rif or swap2')
  .option('--opening-name <code>', 'a named opening, such as D4')
  .option('--winner <black|white|none>')
  .option('--status <finished>', 'as in the list; no other game can be reviewed')
  .option('--since <date>', 'stored at or after')
  .option('--until <date>', 'stored at or before')
  .option('--played-since <date>', 'played on or after')
  .option('--played-until <date>', 'played on or before')
  .option('--sort <created|played>', 'which games come first: the latest stored, or played')
  .action((flags: Record<string, string>) => load.review().reviewGames(flags));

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
