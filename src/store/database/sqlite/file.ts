import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path in a `file:` URL, with links followed so that one database has one lock. */
export function sqliteFile(url: string): string {
  const [location] = url.split('?');
  const file = location.startsWith('file:///')
    ? fileURLToPath(location)
    : resolve(location.replace(/^file:/, ''));
  return existsSync(file) ? realpathSync(file) : file;
}
