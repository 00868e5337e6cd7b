/** The schemas of responses about tournaments. `tournament/view.ts` builds the values. */
import { z } from 'zod';
import { BOARD_RESULTS, SYSTEMS } from '../../pairing/results';
import { TIE_BREAKS } from '../../pairing/tie-breaks';
import { ENTRY_MODES, TOURNAMENT_STATUSES, VENUES } from '../../tournament/tournament';
import { Instant, OnForbidden, Opening, Rules, Seat, Size, Visibility } from '../values';

export const System = z.enum(SYSTEMS).meta({ id: 'TournamentSystem' });
export const Venue = z.enum(VENUES).meta({
  id: 'Venue',
  description:
    '`online`: the server makes and referees the games. `board`: the arbiter enters results.',
});
export const EntryMode = z.enum(ENTRY_MODES).meta({
  id: 'EntryMode',
  description: 'With `open`, accounts enter themselves.',
});
export const TournamentStatus = z.enum(TOURNAMENT_STATUSES).meta({ id: 'TournamentStatus' });
export const TieBreak = z.enum(TIE_BREAKS).meta({ id: 'TieBreak' });
export const BoardResult = z.enum(BOARD_RESULTS).meta({
  id: 'BoardResult',
  description: 'By seat, with player1 first. `+-`, `-+` and `--` are forfeits.',
});

const optionalNumber = z.int().nullable();
const EntrantId = z.string().describe("An entrant's id.");

export const Entrant = z
  .object({
    id: z.string(),
    name: z.string(),
    account: z.string().nullable(),
    rating: optionalNumber,
    seed: z.int().describe('From 1. It can change until round 1 is paired.'),
    withdrawn: z.boolean(),
  })
  .meta({ id: 'Entrant' });

const token = z.string().describe('Shown here alone.');

export const CreatedEntrant = Entrant.extend({
  token: token
    .optional()
    .describe("The seat token for all of its games. An account's entrant has none."),
}).meta({ id: 'CreatedEntrant' });

export const OwnEntrant = Entrant.extend({
  gameId: z.string().nullable().describe('The game of its board in the latest round.'),
}).meta({ id: 'OwnEntrant' });

export const EntrantToken = z.object({ token });

const TournamentSummary = z
  .object({
    id: z.string(),
    name: z.string(),
    system: System,
    rounds: optionalNumber.describe("A round robin's is null until it starts."),
    cycles: optionalNumber.describe('Null in a Swiss.'),
    venue: Venue,
    game: z.object({
      rules: Rules,
      size: Size,
      opening: Opening,
      onForbidden: OnForbidden,
      clock: z
        .object({
          initialMs: optionalNumber,
          incrementMs: z.int(),
          perMoveMs: optionalNumber,
          firstMoveMs: z.int(),
        })
        .nullable(),
      rated: z.boolean(),
    }),
    entry: EntryMode,
    tieBreaks: z.array(TieBreak),
    nextRoundAfterMs: optionalNumber,
    visibility: Visibility,
    owner: z.string().nullable().describe('The account that created it, and is its arbiter.'),
    status: TournamentStatus,
    round: z.int().describe("The latest round's number, or 0."),
    version: z
      .int()
      .describe('It grows with each change to the tournament, its entrants or its rounds.'),
    nextRoundAt: Instant.nullable().describe('When the server will pair the next round by itself.'),
    createdAt: Instant,
  })
  .meta({ id: 'TournamentSummary' });

export const Tournament = TournamentSummary.extend({
  entrants: z.array(Entrant).describe('In the order of their seeds.'),
}).meta({ id: 'Tournament' });

export const CreatedTournament = Tournament.extend({ token }).meta({ id: 'CreatedTournament' });

export const TournamentPage = z.object({
  tournaments: z.array(TournamentSummary),
  nextCursor: z.string().nullable(),
});

export const Round = z
  .object({
    number: z.int(),
    boards: z.array(
      z
        .object({
          number: z.int(),
          player1: EntrantId,
          player2: EntrantId,
          gameId: z.string().nullable(),
          result: BoardResult.nullable(),
        })
        .meta({ id: 'TournamentBoard' }),
    ),
    bye: EntrantId.nullable(),
  })
  .meta({ id: 'Round' });

const Standing = z
  .object({
    rank: z.int().describe('Entrants who are equal on points and on every tie-break share one.'),
    entrant: EntrantId,
    name: z.string(),
    points: z.number(),
    tieBreaks: z.partialRecord(TieBreak, z.number()),
    rounds: z
      .array(
        z.object({
          opponent: EntrantId.nullable(),
          seat: Seat.nullable(),
          result: BoardResult.nullable(),
          points: z.number(),
        }),
      )
      .describe('One for each round. A bye or an absence has only `points`.'),
  })
  .meta({ id: 'Standing' });

export const Standings = z.object({ standings: z.array(Standing).describe('Best first.') });

export const TournamentStreamMessage = z
  .object({
    tournament: Tournament,
    round: Round.nullable().describe('The latest.'),
    ...Standings.shape,
    serverTime: z.int(),
  })
  .meta({
    id: 'TournamentStreamMessage',
    description: "The `data` of each unnamed message of a tournament's stream.",
  });

export const PairingsMessage = TournamentStreamMessage.omit({ standings: true }).meta({
  id: 'PairingsMessage',
  description: "The `data` of each `pairings` event of a tournament's stream.",
});
