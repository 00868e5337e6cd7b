#!/usr/bin/env node
/** The `pbrain-gomoku` command. Gomocup managers need an engine's name to start with `pbrain-`. */
process.argv.splice(2, 0, 'pbrain');
// eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would run before the line above
require('./main');
