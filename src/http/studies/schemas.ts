import { z } from 'zod';
import { MAX_SIZE } from '../../rules/rule-set';
import {
  MAX_COMMENT_LENGTH,
  MAX_DEPTH,
  MAX_LABEL_LENGTH,
  MAX_TITLE_LENGTH,
} from '../../study/limits';
import { ForbiddenReason, Move, Point, Position } from '../games/game-schemas';
import { ifMatch } from '../games/play-schemas';
import { PAGING } from '../games/query-schemas';
import {
  Color,
  Instant,
  MoveInput,
  PointInput,
  QueryBoolean,
  Rules,
  Size,
  userText,
  Visibility,
} from '../values';

const MAX_POINTS = MAX_SIZE * MAX_SIZE;

export const Title = userText(MAX_TITLE_LENGTH).trim().min(1, 'expected a title that is not blank');

const Stones = z.array(PointInput).max(MAX_POINTS).default([]);

export const NewStudy = z
  .strictObject({
    title: Title,
    visibility: Visibility.optional().describe(
      'By default `unlisted` on a server that others can reach, and for a study of an unlisted game.',
    ),
    rules: Rules.optional().describe('By default `freestyle`.'),
    size: Size.optional().describe('By default 15.'),
    start: z
      .strictObject({ black: Stones, white: Stones, toMove: Color.default('black') })
      .optional()
      .describe('The stones at the root.'),
    gameId: z
      .string()
      .optional()
      .describe('A game that gives the rules, the size and the main line.'),
  })
  .superRefine((body, context) => {
    for (const field of ['rules', 'size', 'start'] as const) {
      if (body.gameId === undefined || body[field] === undefined) continue;
      const message = 'a study of a game takes this from the game; leave it out';
      context.addIssue({ code: 'custom', path: [field], message });
    }
  })
  .meta({ id: 'NewStudy', examples: [{ title: 'Kagetsu', rules: 'renju' }] });

export const StudyEdit = z
  .strictObject({ title: Title.optional(), visibility: Visibility.optional() })
  .meta({ id: 'StudyEdit', examples: [{ title: 'Kagetsu', visibility: 'public' }] });

const NewLabel = z.strictObject({
  point: PointInput,
  text: userText(MAX_LABEL_LENGTH).min(1, 'expected some text'),
});

const NewLabels = z.preprocess(
  // Every item is checked before the length is, which for a huge list would hold up other requests.
  (labels) => (Array.isArray(labels) ? labels.slice(0, MAX_POINTS + 1) : labels),
  z
    .array(NewLabel)
    .max(MAX_POINTS)
    .refine(
      (labels) => new Set(labels.map(({ point }) => point)).size === labels.length,
      'expected at most one label on each point',
    ),
);

export const NodeEdit = z
  .strictObject({
    comment: userText(MAX_COMMENT_LENGTH)
      .nullable()
      .optional()
      .describe('Null or an empty text removes it.'),
    labels: NewLabels.optional().describe("Replaces all the node's labels."),
    main: z.boolean().optional().describe("If true, the node becomes its parent's first child."),
  })
  .meta({
    id: 'NodeEdit',
    description: 'A field that is left out is kept.',
    examples: [{ comment: 'Kagetsu', labels: [{ point: 'g7', text: 'A' }], main: true }],
  });

export const NodeQuery = z.strictObject({
  moves: z
    .string('expected points with commas between, such as h8,h9,pass')
    .optional()
    .transform((text) => text?.split(/[\s,]+/).filter(Boolean) ?? [])
    .pipe(z.array(MoveInput).max(MAX_DEPTH, `expected at most ${MAX_DEPTH} moves`))
    .describe(
      'The points and passes that lead to the node, with commas between. None for the root.',
    ),
});

export const BranchQuery = NodeQuery.refine(({ moves }) => moves.length > 0, {
  path: ['moves'],
  message: 'expected the moves that lead to a node; the root goes only with the whole study',
});

export const StudyListQuery = z.strictObject({
  mine: QueryBoolean.default(false).describe(
    "With an account's token: its own studies, listed or not.",
  ),
  ...PAGING,
});

export const ChangeHeaders = z.object({ 'if-match': ifMatch('study') });

export const Study = z
  .object({
    id: z.string(),
    title: z.string(),
    rules: Rules,
    size: Size,
    visibility: Visibility,
    start: z.object({ black: z.array(Point), white: z.array(Point), toMove: Color }),
    owner: z.string().nullable().describe('The account that created it.'),
    version: z.int().describe('0 at first, and one more for each change.'),
    nodeCount: z.int().describe('Moves and passes. The root is not counted.'),
    createdAt: Instant,
    updatedAt: Instant,
  })
  .meta({ id: 'Study' });

export const CreatedStudy = Study.extend({
  token: z.string().describe('Lets its holder change the study. Shown here alone.'),
}).meta({ id: 'CreatedStudy' });

export const StudyPage = z.object({ studies: z.array(Study), nextCursor: z.string().nullable() });

export const StudyNode = z
  .object({
    moves: z.array(Move.shape.point),
    board: Position.shape.board,
    forbidden: z
      .array(z.object({ point: Point, row: z.int(), col: z.int(), reason: ForbiddenReason }))
      .describe('In Renju with Black to move. They may be played all the same.'),
    toMove: Color,
    comment: z.string().nullable(),
    labels: z.array(z.object({ point: Point, text: z.string() })),
    children: z
      .array(
        Move.pick({ point: true, row: true, col: true }).extend({
          nodeCount: z.int().describe('This child and all below it.'),
        }),
      )
      .describe('The first is the main line.'),
    version: z.int().describe("The study's."),
  })
  .meta({ id: 'StudyNode' });
