import { z } from 'zod';
import { STATUS_OF } from '../problems';
import { ForbiddenReason, Point, Turn, Zone } from './game';
import { FailedImport } from './records';

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('The cause and the way out, for people.'),
    code: z.enum(Object.keys(STATUS_OF)).describe('Stable, for programs.'),
    errors: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .optional()
      .describe('With `invalid_request`.'),
    moveNumber: z.int().optional().describe('Which of the given moves was refused.'),
    reason: ForbiddenReason.optional(),
    turn: Turn.optional().describe('What is due instead.'),
    zone: Zone.optional(),
    points: z
      .array(Point)
      .optional()
      .describe('With `symmetric_offer`: the two offers that are the same.'),
    version: z.int().optional().describe("With `version_conflict`: the game's version."),
    failed: z
      .array(FailedImport)
      .optional()
      .describe('With `unreadable_record`: why each game failed.'),
    requestId: z.string().optional().describe('With `internal`.'),
  })
  .meta({
    id: 'Problem',
    description: 'An RFC 9457 problem document. The request changed nothing.',
  });
