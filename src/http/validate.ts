import type { z } from 'zod';
import { Refusal } from '../errors/refusal';

const MAX_ERRORS_REPORTED = 10;

/** The parsed value, or else a refusal that names each field at fault. */
export function validate<T>(
  schema: z.ZodType<T>,
  value: unknown,
  part: 'body' | 'query' | 'header',
): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys')
      return { path: issue.path.join('.') || part, message: issue.message };
    const message = `unknown ${part === 'query' ? 'query parameter' : 'field'}; /docs lists the known ones`;
    return issue.keys.map((key) => ({ path: [...issue.path, key].join('.'), message }));
  });
  const reported = errors.slice(0, MAX_ERRORS_REPORTED);
  const detail = reported.map(({ path, message }) => `${path}: ${message}.`).join(' ');
  throw new Refusal('invalid_request', detail, { kind: 'invalid_field', errors: reported });
}
