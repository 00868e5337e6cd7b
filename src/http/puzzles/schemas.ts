import { z } from 'zod';
import { MAX_MOVES } from '../../rules/rule-set';
import { WIN_KINDS } from '../../service/published';
import { Point } from '../games/game-schemas';
import { Color, MoveInput, QueryBoolean, Rules } from '../values';

const PuzzleKind = z.enum(WIN_KINDS).meta({
  id: 'PuzzleKind',
  description: '`vcf` where fours alone win, and `vct` where other threats are needed.',
});

export const Puzzle = z
  .object({
    id: z.string(),
    gameId: z.string(),
    rules: Rules,
    size: z.int(),
    moves: z.array(Point).describe("The game's moves up to the position."),
    toMove: Color,
    kind: PuzzleKind,
    length: z.int().describe("The winner's moves in the solution, the five included. At least 3."),
    missed: z.boolean().describe('Whether the player in the game did not keep the win.'),
  })
  .meta({ id: 'Puzzle' });

export const PuzzleList = z.object({ puzzles: z.array(Puzzle) }).meta({ id: 'PuzzleList' });

export const NextPuzzleQuery = z.strictObject({
  rules: Rules.optional().describe('Without it, any rule set.'),
  kind: PuzzleKind.optional(),
  mine: QueryBoolean.default(false).describe(
    "Chooses from your own games and imports, listed or not. It needs an account's token.",
  ),
});

export const PuzzleAttempt = z
  .strictObject({
    moves: z
      .array(MoveInput)
      .max(MAX_MOVES)
      .default([])
      .describe("Both sides' moves from the puzzle's position to your latest. None gives up."),
  })
  .meta({ id: 'PuzzleAttempt', examples: [{ moves: ['k8', 'l8', 'k7'] }] });

export const PuzzleVerdict = z
  .object({
    status: z.enum(['continue', 'solved', 'failed']),
    reply: Point.nullable().describe('With `continue`: the most stubborn defence.'),
    solution: z
      .array(Point)
      .nullable()
      .describe("With `failed`: both sides' moves from before the wrong move, up to the five."),
    solutionAfter: z
      .int()
      .nullable()
      .describe('With `failed`: how many of your `moves` come before the solution.'),
  })
  .meta({ id: 'PuzzleVerdict' });
