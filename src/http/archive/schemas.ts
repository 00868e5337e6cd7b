import { z } from 'zod';
import { MAX_SIZE, MIN_SIZE } from '../../rules/rule-set';
import {
  COLLECTION_FORMATS,
  EXPORT_FORMATS,
  FORMATS,
  isEncodingName,
  WARNINGS,
} from '../../service/published';
import { ReviewQuery } from '../analysis/review-routes';
import { FactFields } from '../problems/fact-fields';
import { Game, GameEvent } from '../games/game-schemas';
import { GameFilters } from '../games/query-schemas';
import { Color, QueryBoolean, Rules, Visibility, wholeNumber } from '../values';

export const ImportQuery = z.strictObject({
  rules: Rules.optional().describe('For games whose file does not state their rules.'),
  size: wholeNumber(MIN_SIZE, MAX_SIZE)
    .optional()
    .describe('For games whose file does not state their size.'),
  format: z.enum(FORMATS).optional().describe('In place of detecting it.'),
  visibility: Visibility.optional(),
  encoding: z
    .string()
    .refine(
      isEncodingName,
      'expected the name of an encoding, such as gbk, big5, shift_jis, euc-kr or windows-1252',
    )
    .optional()
    .describe("The text's encoding, in place of detecting it."),
  dryRun: QueryBoolean.optional().describe(
    'Gives the same report with status 200, and stores nothing.',
  ),
});

export const ExportQuery = z
  .strictObject({
    format: z.enum(EXPORT_FORMATS).default('sgf'),
    review: QueryBoolean.default(false).describe(
      "Adds a finished game's review to the SGF, as comments and variations.",
    ),
    ...ReviewQuery.shape,
  })
  .refine(({ format, review }) => !review || format === 'sgf', {
    path: ['review'],
    error: 'expected with format=sgf, the only format that can hold a review',
  });

export const CollectionQuery = GameFilters.extend({
  format: z.enum(COLLECTION_FORMATS).default('json'),
});

const index = z.int().describe("The game's place in the file, from 0.");

const players = z
  .array(
    z
      .object({
        name: z.string(),
        color: Color.nullable().describe('Null where the file does not say.'),
      })
      .meta({ id: 'NamedPlayer' }),
  )
  .describe('The players whose names could be read.');

export const FailedImport = z
  .object({ index, players, code: z.string(), detail: z.string(), ...FactFields })
  .meta({ id: 'FailedImport' });

const ImportedGame = z.object({
  index,
  players,
  id: z.string(),
  duplicate: z.boolean(),
  warnings: z.array(z.enum(WARNINGS)),
});

export const ImportReport = z
  .object({ imported: z.array(ImportedGame), failed: z.array(FailedImport) })
  .meta({ id: 'ImportReport' });

export const DryRunReport = ImportReport.extend({
  imported: z.array(
    ImportedGame.extend({
      id: z.string().nullable().describe('Null unless the game is stored already.'),
    }),
  ),
}).meta({ id: 'DryRunReport' });

export const ExportedGame = Game.extend({
  formatVersion: z.int(),
  startingMoves: z.int(),
  events: z.array(GameEvent),
}).meta({ id: 'ExportedGame' });
