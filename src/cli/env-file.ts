import { lstatSync, readFileSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { parse } from 'dotenv';
import { decodeUnicode } from '../http/json-body';
import { Failure, messageOf } from './failure';

const SETTING = /^\s*(?:export\s+|set\s+|\$env:)?(\w+)/i;
/** dotenv starts a comment even inside a word, so `API_KEY=#x7` would leave the server open. */
const BARE_HASH = /^[^=#]*=(?!\s*["'`])[^#]*(?<!\s)#/;

const COMMENT = /^\s*(#|;|\/\/|rem\s)/i;
const ASSIGNMENT = /(?:^|[\s"':;])(\w+)=/g;

const READ_ERRORS: Record<string, string> = {
  EACCES: 'this user has no permission to read it',
  ELOOP: 'it is a link that leads round in a loop',
  ENOENT: 'it is a link to a file that does not exist',
};

export interface EnvFile {
  /** When several lines set a variable, the last one counts. */
  variables: Record<string, string>;
  /** The settings that one line gives a value and a later line leaves empty. */
  emptied: string[];
  /** A sentence for each line that is probably not read as its author meant. */
  warnings: string[];
}

/**
 * Returns null when there is nothing to read. A file that is there but cannot be read is refused,
 * because starting without the secrets in it would leave the server open.
 */
function readIfPresent(file: string): Buffer | null {
  try {
    if (!lstatSync(file, { throwIfNoEntry: false })) return null;
    const stats = statSync(file);
    if (stats.isFile()) return readFileSync(file);
    // A Python virtual environment is often a folder of this name.
    if (stats.isDirectory()) return null;
    // Containers mount /dev/null over a file to switch it off.
    if (stats.isCharacterDevice() && stats.rdev === statSync(devNull).rdev) return null;
  } catch (error) {
    const cause = READ_ERRORS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new Failure(`Cannot read ${file}: ${cause}.`);
  }
  throw new Failure(`Cannot read ${file}: it is a pipe, a socket or a device, not a file.`);
}

/** Finds a setting that dotenv does not see on a line, or whose value it reads in a surprising way. */
function warningAboutLine(line: string, names: readonly string[]): string | null {
  if (COMMENT.test(line)) return null;
  const [key, value = ''] = Object.entries(parse(line))[0] ?? [];
  // The line belongs to another program that shares the file.
  if (key && !names.includes(key)) return null;

  const mentioned = [...line.replace(/\s#.*/, '').matchAll(ASSIGNMENT)].map(([, name]) => name);
  const skipped = mentioned.find((name) => name !== key && names.includes(name));
  if (skipped) return `${skipped} is ignored here. Write it on its own line, as ${skipped}=value.`;
  if (!key) return null;

  const written = line.replace(/^[^=:]*[=:]\s*/, '');
  if (/^["'`]/.test(written) && value.startsWith(written[0]))
    return `the quotes do not enclose all of ${key}, so they are part of its value.`;
  if (written.startsWith(`${value}#`)) return `a # cuts ${key} short. Put the value in quotes.`;
  return null;
}

/** Reads a `.env` file, if there is one. A line that dotenv would skip or cut short is refused. */
export function readEnvFile(file: string, names: readonly string[]): EnvFile {
  const bytes = readIfPresent(file);
  const text = bytes ? decodeUnicode(bytes) : '';
  if (text === null || text.includes('\0'))
    throw new Failure(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const variables = parse(text);
  const emptied = new Set<string>();
  const warnings: string[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const place = `${file}, line ${index + 1}`;
    const warning = warningAboutLine(line, names);
    if (warning) warnings.push(`${place}: ${warning}`);

    const name = SETTING.exec(line)?.[1].toUpperCase();
    if (!name || !names.includes(name)) continue;
    if (!(name in variables)) throw new Failure(`${place}: write this setting as ${name}=value.`);
    if (BARE_HASH.test(line)) {
      throw new Failure(
        `${place}: a # would cut ${name} short. Put the value in quotes, or a space before a comment.`,
      );
    }
    if (parse(line)[name]?.trim() && !variables[name].trim()) emptied.add(name);
  }
  return { variables, emptied: [...emptied], warnings };
}
