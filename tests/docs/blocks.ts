import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/process';

/** The fenced blocks of one language in a page of the manual. */
export function blocksOf(page, language) {
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms');
  return [...readFileSync(join(ROOT, page), 'utf8').matchAll(fence)].map(([, text]) => text);
}
