/** Explains a SQLite driver whose native binary is missing, or does not fit this Node.js. */

/** npm 12 skips a dependency's install script, even in a rebuild, until the project allows it. */
const REMEDY =
  'In the folder where you installed gomoku-server, run "npm pkg set allowScripts.better-sqlite3=true --json" and then "npm rebuild better-sqlite3"';

/** Returns the cause and the remedy in one line with no final stop, or null for any other error. */
export function explainMissingDriver(error: unknown): string | null {
  const { message, code } = (error ?? {}) as { message?: unknown; code?: unknown };
  if (typeof message !== 'string' || !message.includes('better_sqlite3.node')) return null;
  if (message.startsWith('Could not locate the bindings file'))
    return `the SQLite driver has no binary, because its install script did not run. ${REMEDY}`;
  if (code === 'ERR_DLOPEN_FAILED')
    return `the SQLite driver's binary was built for another version of Node.js or another system. ${REMEDY}`;
  return null;
}
