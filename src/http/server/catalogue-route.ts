/** What this server offers, for clients that build their menus from it. */
import { z } from 'zod';
import { MAX_CLOCK_MS } from '../../game/clock';
import { MAX_EVENTS_FOR_PROPOSALS } from '../../game/judge-proposal';
import { OPENINGS, PROTOCOLS } from '../../game/openings/protocols';
import { MAX_NAME_LENGTH, MAX_NOTE_LENGTH } from '../../game/settings';
import { NAMED_OPENINGS } from '../../rules/opening-names';
import { MAX_SIZE, MIN_SIZE, RULE_NAMES, RULE_SETS } from '../../rules/rule-set';
import { MAX_IMPORT_BYTES, MAX_IMPORT_GAMES } from '../../service/archive/archive';
import { MAX_UPLOADS_AT_ONCE } from '../upload-slots';
import {
  LEVELS,
  MAX_EXPLORER_MOVES,
  MAX_JSON_NESTING,
  MAX_QUEUED_WRITES,
  MAX_SEARCH_MS,
  MAX_SGF_NESTING,
  MAX_XML_NESTING,
  QUEUE_LIMITS,
} from '../../service/published';
import { MAX_QUEUED_REVIEWS } from '../../service/analysis/reviews';
import { LONGEST_WAIT_MS } from '../../service/games/queries';
import { MAX_QUEUED_PICTURES } from '../../service/pictures/pictures';
import { MAX_ENTRANTS, MAX_SWISS_ROUNDS } from '../../tournament/tournament';
import { UNREAD_LIMIT_MS } from '../connections';
import { HEADERS_TIMEOUT_MS, MAX_BODY_BYTES, REQUEST_TIMEOUT_MS } from '../request-limits';
import { MAX_STREAMS, MAX_STREAMS_PER_CLIENT } from '../open-responses';
import { json, route } from '../route';
import { accountLimits } from '../accounts/limits';
import { MAX_LINES } from '../analysis/schemas';
import { OpeningName, Point } from '../games/game-schemas';
import { MAX_GAMES_PER_STREAM, MAX_PAGE_SIZE } from '../games/query-schemas';
import { STUDY_LIMITS } from '../studies/limits';
import { Opening, Rules } from '../values';

const described = { summary: z.string(), minSize: z.int(), maxSize: z.int() };

const Catalogue = z
  .object({
    rules: z.array(
      z.object({
        name: Rules,
        ...described,
        openings: z.array(Opening),
        hasForbiddenPoints: z.boolean().describe('Whether `onForbidden` and `forbidden` apply.'),
      }),
    ),
    openings: z.array(z.object({ name: Opening, ...described, rules: z.array(Rules) })),
    openingNames: z.array(OpeningName.extend({ moves: z.array(Point) })),
    levels: z.array(z.object({ level: z.int(), summary: z.string(), timeMs: z.int() })),
    engines: z.array(z.string()).describe('The outside engines that can take a seat.'),
    signUp: z.boolean().describe('Whether anyone but the admin can make an account.'),
    limits: z.record(z.string(), z.int()),
  })
  .meta({ id: 'Catalogue' });

const describe = ({ summary, onlySize }: { summary: string; onlySize: number | null }): object => ({
  summary,
  minSize: onlySize ?? MIN_SIZE,
  maxSize: onlySize ?? MAX_SIZE,
});

export const CATALOGUE_ROUTE = route(
  {
    name: 'getRules',
    method: 'get',
    path: '/rules',
    tag: 'Server',
    credential: 'none',
    summary: 'List the rule sets, openings, computer players and limits',
    answers: { 200: json('What this server offers.', Catalogue) },
  },
  ({ res }, { service, requestsPerMinute }) => {
    res.json({
      rules: RULE_NAMES.map((name) => ({
        name,
        ...describe(RULE_SETS[name]),
        openings: OPENINGS.filter((opening) => PROTOCOLS[opening].rules.includes(name)),
        hasForbiddenPoints: RULE_SETS[name].hasForbiddenPoints,
      })),
      openings: OPENINGS.map((name) => ({
        name,
        ...describe(PROTOCOLS[name]),
        rules: PROTOCOLS[name].rules,
      })),
      openingNames: NAMED_OPENINGS,
      levels: LEVELS.map(({ level, summary, timeMs }) => ({ level, summary, timeMs })),
      engines: service.engineNames,
      signUp: service.policy.allowsSignUp,
      limits: {
        requestsPerMinute,
        streamsPerClient: MAX_STREAMS_PER_CLIENT,
        streams: MAX_STREAMS,
        gamesPerStream: MAX_GAMES_PER_STREAM,
        headersMs: HEADERS_TIMEOUT_MS,
        requestMs: REQUEST_TIMEOUT_MS,
        unreadMs: UNREAD_LIMIT_MS,
        queuedWrites: MAX_QUEUED_WRITES,
        bodyBytes: MAX_BODY_BYTES,
        nameLength: MAX_NAME_LENGTH,
        noteLength: MAX_NOTE_LENGTH,
        eventsPerGame: MAX_EVENTS_FOR_PROPOSALS,
        clockMs: MAX_CLOCK_MS,
        pageSize: MAX_PAGE_SIZE,
        explorerMoves: MAX_EXPLORER_MOVES,
        waitMs: LONGEST_WAIT_MS,
        searchMs: MAX_SEARCH_MS,
        analysisLines: MAX_LINES,
        importBytes: MAX_IMPORT_BYTES,
        importGames: MAX_IMPORT_GAMES,
        importsAtOnce: MAX_UPLOADS_AT_ONCE,
        sgfNesting: MAX_SGF_NESTING,
        xmlNesting: MAX_XML_NESTING,
        jsonNesting: MAX_JSON_NESTING,
        queuedReviews: MAX_QUEUED_REVIEWS,
        queuedAnalyses: QUEUE_LIMITS.background,
        queuedPictures: MAX_QUEUED_PICTURES,
        queuedComputerTurns: QUEUE_LIMITS.live,
        ...accountLimits(service.policy),
        ...STUDY_LIMITS,
        tournamentEntrants: MAX_ENTRANTS,
        swissRounds: MAX_SWISS_ROUNDS,
      },
    });
  },
);
