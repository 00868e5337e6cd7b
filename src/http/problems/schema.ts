import { z } from 'zod';
import { STATUS_OF } from './answer';
import { FactFields } from './fact-fields';
import { FailedImport } from '../archive/schemas';

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('The cause and the way out, for people.'),
    code: z.enum(Object.keys(STATUS_OF)).describe('Stable, for programs.'),
    ...FactFields,
    failed: z
      .array(FailedImport)
      .optional()
      .describe('With `unreadable_record`: why each game failed.'),
    requestId: z.string().optional().describe('With `internal`.'),
  })
  .meta({
    id: 'Problem',
    description:
      'An RFC 9457 problem document. The request changed nothing, except that a write which got 500 or 503 may have been committed: repeat it with its Idempotency-Key.',
  });
