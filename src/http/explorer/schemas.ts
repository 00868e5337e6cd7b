import { z } from 'zod';
import { MAX_SIZE, MIN_SIZE, STANDARD_SIZE } from '../../rules/rule-set';
import { MAX_EXPLORER_MOVES } from '../../service/published';
import { OpeningName, Point } from '../games/game-schemas';
import { GameFilters, PAGING } from '../games/query-schemas';
import { Color, Opening, PointInput, QueryBoolean, Rules, wholeNumber } from '../values';

const { player, account, winner } = GameFilters.shape;

const PositionFilters = z.strictObject({
  rules: Rules.default('freestyle'),
  size: wholeNumber(MIN_SIZE, MAX_SIZE).default(STANDARD_SIZE),
  moves: z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(
      z.array(PointInput).max(MAX_EXPLORER_MOVES, `expected at most ${MAX_EXPLORER_MOVES} moves`),
    )
    .optional()
    .describe(`Up to ${MAX_EXPLORER_MOVES} points with commas between, Black's first. No passes.`),
  player,
  account,
  color: Color.optional().describe(
    'The colour that `player` or `account` ended with. With `mine` and neither of those, your own.',
  ),
  opening: Opening.optional(),
  mine: QueryBoolean.default(false).describe(
    "Counts your own games and imports, listed or not, instead of everyone's listed games. It needs an account's token.",
  ),
});

export type PositionFilters = z.output<typeof PositionFilters>;

const colorHasPlayer = ({ color, player, account, mine }: PositionFilters): boolean =>
  color === undefined || mine || (player ?? account) !== undefined;

const WHOSE_COLOR = { path: ['color'], error: 'expected player, account or mine=true beside it' };

export const ExplorerQuery = PositionFilters.refine(colorHasPlayer, WHOSE_COLOR);

export const ExplorerGamesQuery = PositionFilters.extend({ winner, ...PAGING }).refine(
  colorHasPlayer,
  WHOSE_COLOR,
);

const counts = {
  games: z.int().describe('It includes the games whose result is unknown.'),
  black: z.int().describe('The games that Black won.'),
  white: z.int().describe('The games that White won.'),
  draws: z.int(),
};

const ExplorerMove = z
  .object({ point: Point, row: z.int(), col: z.int(), ...counts })
  .meta({ id: 'ExplorerMove' });

export const Exploration = z
  .object({
    ...counts,
    openingName: OpeningName.nullable(),
    moves: z
      .array(ExplorerMove)
      .describe(
        'The stones played next, most played first. Points that lead to the same position share an entry.',
      ),
    pending: z.int().describe('How many finished games on the server are not counted yet.'),
  })
  .meta({ id: 'Exploration' });
