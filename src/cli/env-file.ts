import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeUnicode } from '../http/input';
import { Failure } from './failure';

const SETTING = /^\s*(?:export\s+|set\s+|\$env:)?(\w+)/i;
/** dotenv starts a comment even inside a word, so `API_KEY=#x7` would leave the server open. */
const BARE_HASH = /^[^=#]*=(?!\s*["'`])[^#]*(?<!\s)#/;

/** The variables in a `.env` file, if there is one. A line that would be skipped or cut is refused. */
export function readEnvFile(file: string, names: readonly string[]): Record<string, string> {
  if (!existsSync(file) || !statSync(file).isFile()) return {};
  const bytes = readFileSync(file);
  const text = decodeUnicode(bytes);
  if (text === null || text.includes('\0'))
    throw new Failure(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const variables = parse(text);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = SETTING.exec(line)?.[1].toUpperCase();
    if (!name || !names.includes(name)) continue;
    const place = `${file}, line ${index + 1}`;
    if (!(name in variables)) throw new Failure(`${place}: write this setting as ${name}=value.`);
    if (BARE_HASH.test(line)) {
      throw new Failure(
        `${place}: a # would cut ${name} short. Put the value in quotes, or a space before a comment.`,
      );
    }
  }
  return variables;
}
