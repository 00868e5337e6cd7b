#!/usr/bin/env node
/** The `gomoku` command. Each subcommand loads its own code, so none pays for another's start. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { printable } from '../render/escape';
import { Failure } from './failure';

/* eslint-disable @typescript-eslint/no-require-imports -- `import()` would need a different path from source and from the build */
const load = {
  serve: () => require('./serve') as typeof import('./serve'),
};

const { version, description } = JSON.parse(
  readFileSync(join(__dirname, '../../package.json'), 'utf8'),
) as Record<string, string>;

const program = new Command('gomoku')
  .description(description)
  .version(version)
  .showHelpAfterError();

program
  .command('serve')
  .description('run the server, with settings from the environment or .env')
  .action(() => load.serve().serve());

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof Failure ? `gomoku: ${printable(error.message)}` : error);
  process.exitCode = 1;
});
