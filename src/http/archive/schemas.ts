import { z } from 'zod';
import { MAX_SIZE, MIN_SIZE } from '../../rules/rule-set';
import { EXPORT_FORMATS, FORMATS, WARNINGS } from '../../service/published';
import { FactFields } from '../problems/fact-fields';
import { Game, GameEvent } from '../games/game-schemas';
import { Color, Rules, Visibility, wholeNumber } from '../values';

export const ImportQuery = z.strictObject({
  rules: Rules.optional().describe('For games whose file does not state their rules.'),
  size: wholeNumber(MIN_SIZE, MAX_SIZE)
    .optional()
    .describe('For games whose file does not state their size.'),
  format: z.enum(FORMATS).optional().describe('In place of detecting it.'),
  visibility: Visibility.optional(),
});

export const ExportQuery = z.strictObject({ format: z.enum(EXPORT_FORMATS).default('sgf') });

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

export const ImportReport = z
  .object({
    imported: z.array(
      z.object({
        index,
        players,
        id: z.string(),
        duplicate: z.boolean(),
        warnings: z.array(z.enum(WARNINGS)),
      }),
    ),
    failed: z.array(FailedImport),
  })
  .meta({ id: 'ImportReport' });

export const ExportedGame = Game.extend({
  formatVersion: z.int(),
  startingMoves: z.int(),
  events: z.array(GameEvent),
}).meta({ id: 'ExportedGame' });
