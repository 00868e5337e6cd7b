import type { z } from 'zod';
import { Failure } from './failure';

/** Commander gives `--dry-run` as `dryRun`. */
const flagOf = (field: string): string =>
  `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Checks a command's flags with the schema of the route that does the same job. */
export function parseFlags<Options>(schema: z.ZodType<Options>, flags: object): Options {
  const parsed = schema.safeParse(flags);
  if (parsed.success) return parsed.data;
  throw new Failure(
    parsed.error.issues
      .map(({ path, message }) => `${flagOf(String(path[0]))} is not valid: ${message}.`)
      .join(' '),
  );
}
