import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { decodeUnicode } from '../http/input';
import { Failure } from './failure';

/** The variables in a `.env` file, if there is one. A line that would be skipped is refused. */
export function readEnvFile(file: string, names: readonly string[]): Record<string, string> {
  if (!existsSync(file) || !statSync(file).isFile()) return {};
  const bytes = readFileSync(file);
  const text = decodeUnicode(bytes);
  if (text === null || text.includes('\0'))
    throw new Failure(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const variables = parse(text);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = /^\s*(?:export\s+|set\s+)?(\w+)/i.exec(line)?.[1].toUpperCase();
    if (name && names.includes(name) && !(name in variables)) {
      throw new Failure(`${file}, line ${index + 1}: write this setting as ${name}=value.`);
    }
  }
  return variables;
}
