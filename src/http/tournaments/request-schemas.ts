/** The schemas of requests about tournaments. */
import { z } from 'zod';
import { MAX_CLOCK_MS } from '../../game/clock';
import { tidyName } from '../../game/names';
import { MAX_EVENT_NAME_LENGTH, MAX_NAME_LENGTH } from '../../game/settings';
import { TOURNAMENT_FORMATS } from '../../service/tournaments/exports';
import { DEFAULT_SWISS_ROUNDS, type WantedSettings } from '../../tournament/settings';
import { MAX_ENTRANTS, MAX_SWISS_ROUNDS } from '../../tournament/tournament';
import { MAX_RATING, NewGame, toClockSettings } from '../games/new-game-schemas';
import { CreateOrJoinHeaders, ifMatch } from '../games/play-schemas';
import { PAGING, ping } from '../games/query-schemas';
import { AccountName, QueryBoolean, userText, Visibility } from '../values';
import { BoardResult, EntryMode, System, TieBreak, TournamentStatus, Venue } from './schemas';

/** Names are pasted from lists and spreadsheets, so stray spaces are dropped. The limit is on what is left. */
const tidyText = (maxLength: number): z.ZodString =>
  userText(maxLength, z.string().overwrite(tidyName)).min(1, 'expected a name that is not blank');

const Id = z.string().max(MAX_NAME_LENGTH);
const Rating = z.int().min(-MAX_RATING).max(MAX_RATING).nullable();

const editable = {
  name: tidyText(MAX_EVENT_NAME_LENGTH),
  rounds: z.int().min(1).max(MAX_SWISS_ROUNDS),
  entry: EntryMode,
  tieBreaks: z
    .array(TieBreak)
    .refine((names) => new Set(names).size === names.length, 'expected each tie-break at most once')
    .describe('In the order in which they apply.'),
  nextRoundAfterMs: z
    .int()
    .min(0)
    .max(MAX_CLOCK_MS)
    .nullable()
    .describe('The server pairs the next round by itself this long after the last result.'),
};

export const NewTournament = z
  .strictObject({
    name: editable.name,
    system: System.default('swiss'),
    rounds: editable.rounds
      .nullish()
      .describe(`Swiss only. The default is ${DEFAULT_SWISS_ROUNDS}.`),
    cycles: z
      .int()
      .min(1)
      .max(2)
      .nullish()
      .describe('Round robin only. The default is 1. A second has the seats exchanged.'),
    venue: Venue.default('online'),
    game: NewGame.pick({
      rules: true,
      size: true,
      opening: true,
      onForbidden: true,
      clock: true,
      rated: true,
    })
      .meta({ id: 'NewTournamentGame', description: 'Only the admin creates a rated tournament.' })
      .prefault({}),
    entry: EntryMode.default('arbiter'),
    tieBreaks: editable.tieBreaks.optional(),
    nextRoundAfterMs: editable.nextRoundAfterMs.default(null),
    visibility: Visibility.default('public'),
  })
  .meta({
    id: 'NewTournament',
    examples: [
      { name: 'Club night', rounds: 4, game: { clock: { initialMs: 600_000 } } },
      { name: 'Final', system: 'round_robin', venue: 'board' },
    ],
  });

export const toWantedSettings = (body: z.infer<typeof NewTournament>): WantedSettings => ({
  ...body,
  game: { ...body.game, clock: toClockSettings(body.game.clock) },
});

export const TournamentEdit = z
  .strictObject(editable)
  .partial()
  .meta({ id: 'TournamentEdit', examples: [{ rounds: 4 }, { entry: 'arbiter' }] });

export const NewEntrant = z
  .strictObject({
    name: tidyText(MAX_NAME_LENGTH).optional(),
    rating: Rating.optional().describe("It decides the seed. An account's default is its own."),
    account: AccountName.optional(),
  })
  .refine(
    ({ name, account }) => name === undefined || account === undefined,
    'expected a name or an account, not both',
  )
  .meta({ id: 'NewEntrant', examples: [{ name: 'Mei', rating: 1800 }, { account: 'ren' }, {}] });

export const EntrantEdit = z
  .strictObject({ name: tidyText(MAX_NAME_LENGTH), rating: Rating, withdrawn: z.boolean() })
  .partial()
  .meta({ id: 'EntrantEdit', examples: [{ name: 'Mei Lin' }, { withdrawn: false }] });

export const NewRound = z
  .strictObject({
    number: z
      .int()
      .min(1)
      .optional()
      .describe(
        'Refuses the request unless this is the next round, so that a repeat pairs nothing.',
      ),
    absent: z
      .array(Id)
      .max(MAX_ENTRANTS)
      .default([])
      .describe('Swiss only: the entrants who sit this round out, for no points.'),
    pairings: z
      .array(z.array(Id).length(2, 'expected [player1, player2]'))
      .max(MAX_ENTRANTS / 2)
      .default([])
      .describe(
        'Swiss only: boards fixed by hand, each as `[player1, player2]`. They may be rematches.',
      ),
  })
  .meta({ id: 'NewRound', examples: [{ number: 1 }] });

export const ResultEntry = z
  .strictObject({
    result: BoardResult.nullish().describe(
      'Null clears it, over the board and in the latest round.',
    ),
    winner: Id.optional().describe("An entrant's id, in place of `result`."),
    gameId: Id.nullish().describe(
      'Over the board: an imported record to attach, or null for none.',
    ),
  })
  .refine(
    ({ result, winner }) => result === undefined || winner === undefined,
    'expected a result or a winner, not both',
  )
  .refine(
    (entry) => Object.keys(entry).length > 0,
    'expected a result such as {"result":"1-0"}, a winner or a gameId',
  )
  .meta({ id: 'ResultEntry', examples: [{ result: '1-0' }, { result: '1/2-1/2' }] });

export const ListQuery = z.strictObject({
  status: TournamentStatus.optional(),
  mine: QueryBoolean.default(false).describe(
    'Lists those that your account created or entered, listed or not.',
  ),
  ...PAGING,
});

export const StreamQuery = z.strictObject({
  only: z
    .enum(['pairings'])
    .optional()
    .describe(
      'Sends a `PairingsMessage` in an event named `pairings` instead: at once, and when a round is paired or taken back, or the status changes.',
    ),
  ping,
});

export const ExportQuery = z.strictObject({
  format: z
    .enum(TOURNAMENT_FORMATS)
    .default('csv')
    .describe('`csv` is the cross table. The others hold all the games.'),
});

export const ChangeHeaders = z.object({ 'if-match': ifMatch('tournament') });
export const EntryHeaders = ChangeHeaders.extend(CreateOrJoinHeaders.shape);
