/** `npm run openapi` writes openapi.yaml from the routes and their zod schemas. */
import { readFileSync, writeFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import { stringify } from 'yaml';
import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponseObject,
  type ZodOpenApiResponsesObject,
} from 'zod-openapi';
import { AccountStreamMessage } from '../src/http/accounts/schemas';
import type { Credential } from '../src/http/credentials';
import { PROBLEM_TYPE, type ProblemCode, STATUS_OF } from '../src/http/problems/answer';
import { RESPONSE_HEADERS, type ResponseHeader } from '../src/http/response-headers';
import type { Route } from '../src/http/route';
import { ROUTES } from '../src/http/routes';
import { GamesStreamMessage, StreamMessage } from '../src/http/games/game-schemas';
import { PairingsMessage, TournamentStreamMessage } from '../src/http/tournaments/schemas';
import { Problem } from '../src/http/problems/schema';

const PATH_PARAMETERS: Record<string, z.ZodType> = {
  id: z.string().describe('The id of what the path names.'),
  username: z.string().describe('A username, in any letter case.'),
  puzzleId: z.string().describe("The puzzle's id."),
  tokenId: z.string().describe("A token's id, or `current` for the one that sends the request."),
  n: z.int().min(0).describe("A number of moves from 0, or a round's number from 1."),
  entrant: z.string().describe("An entrant's id."),
  b: z.int().min(1).describe("A board's number, from 1."),
};

const DESCRIPTION = `Persistent Gomoku and Renju games, with an exact referee.

A body is read as JSON whatever its Content-Type says, and no body means \`{}\`. Unknown fields and
query parameters are refused. Responses may gain fields, event types and enum values: ignore those
that you do not know. Pictures and pages ignore unknown query parameters. Any route answers 431
\`payload_too_large\` to oversized headers.`;

/** The reference shows these first, in this order. */
const BASIC_ROUTES = ['createGame', 'playMove', 'getGame'];

const File = z.string().meta({ format: 'binary' });
const UPLOAD = {
  required: true,
  content: {
    'application/octet-stream': { schema: File },
    'multipart/form-data': { schema: z.object({ file: File }) },
  },
};

const HEADER_OBJECTS = Object.fromEntries(
  Object.entries(RESPONSE_HEADERS)
    // No operation can answer 405, which is where this one is sent.
    .filter(([name]) => name !== 'Allow')
    .map(([name, description]) => [name, { description, schema: { type: 'string' as const } }]),
);

const headersOf = (names: readonly ResponseHeader[] = []): Record<string, { $ref: string }> =>
  Object.fromEntries(
    [...names, 'Request-Id', 'Server-Time'].map((name) => [
      name,
      { $ref: `#/components/headers/${name}` },
    ]),
  );

/** The security schemes that each credential accepts. */
const SCHEMES: Record<Credential, readonly string[]> = {
  none: [],
  apiKey: ['apiKey', 'accountToken'],
  apiKeyToStart: ['apiKey', 'accountToken'],
  importer: ['apiKey', 'accountToken'],
  adminOrAccount: ['adminToken', 'accountToken'],
  creator: ['apiKey', 'accountToken', 'adminToken'],
  organiser: ['apiKey', 'accountToken', 'adminToken'],
  signUp: ['apiKey', 'adminToken'],
  account: ['accountToken'],
  accountOptional: ['accountToken'],
  studyToken: ['studyToken', 'accountToken', 'adminToken'],
  tournamentToken: ['tournamentToken', 'accountToken', 'adminToken'],
  adminToken: ['adminToken'],
  adminTokenIfSet: ['adminToken'],
  adminTokenOptional: ['adminToken'],
  seatToken: ['seatToken', 'accountToken'],
  seatOrArbiterToken: ['seatToken', 'accountToken', 'tournamentToken', 'adminToken'],
  seatTokenOrApiKey: ['seatToken', 'accountToken', 'apiKey'],
};

function problemsOf(route: Route): ProblemCode[] {
  const codes: ProblemCode[] = [
    'invalid_request',
    ...(route.problems ?? []),
    'rate_limited',
    'internal',
    'unavailable',
  ];
  if (route.body) codes.push('malformed_json', 'payload_too_large');
  if (!['none', 'adminTokenOptional'].includes(route.credential))
    codes.push('token_required', 'invalid_token');
  if (route.method !== 'get') codes.push('origin_not_allowed');
  if (route.path.startsWith('/games/:id')) codes.push('game_not_found');
  if (route.path.startsWith('/studies/:id')) codes.push('study_not_found');
  if (route.path.startsWith('/tournaments/:id')) codes.push('tournament_not_found');
  if (route.path.includes(':username')) codes.push('account_not_found');
  return codes;
}

function responsesOf(route: Route): ZodOpenApiResponsesObject {
  const responses: Record<string, ZodOpenApiResponseObject> = {};
  for (const [status, { description, content, headers }] of Object.entries(route.answers)) {
    const media = Object.entries(content ?? {}).map(
      ([type, schema]) => [type, { schema }] as const,
    );
    responses[status] = {
      description,
      headers: headersOf(headers),
      ...(content && { content: Object.fromEntries(media) }),
    };
  }
  const problems = problemsOf(route).map((code): [number, ProblemCode] => [STATUS_OF[code], code]);
  if (route.problems?.includes('version_conflict')) problems.push([412, 'version_conflict']);
  if (route.body ?? route.uploadLimit)
    problems.push([408, 'invalid_request'], [415, 'invalid_request']);
  for (const [status] of problems) {
    const codes = problems.filter(([other]) => other === status).map(([, code]) => `\`${code}\``);
    responses[status] = {
      description: `${STATUS_CODES[status]}: ${codes.join(', ')}.`,
      headers: headersOf(status === 429 || status === 503 ? ['Retry-After'] : []),
      content: { [PROBLEM_TYPE]: { schema: Problem } },
    };
  }
  return responses;
}

function operationOf(route: Route): ZodOpenApiOperationObject {
  const { name, tag, summary, description, credential, body } = route;
  const schemes = SCHEMES[credential].map((scheme) => ({ [scheme]: [] }));
  const parameters = [...route.path.matchAll(/:(\w+)/g)].map(
    ([, name]) => [name, PATH_PARAMETERS[name]] as const,
  );
  return {
    operationId: name,
    // Client generators file an operation under its first tag, so that one never changes.
    tags: BASIC_ROUTES.includes(name) ? [tag, 'Basics'] : [tag],
    summary,
    description,
    // Whether any other credential is needed depends on the game and the server's settings.
    security: schemes.length === 0 || credential === 'account' ? schemes : [{}, ...schemes],
    requestParams: {
      path: z.object(Object.fromEntries(parameters)),
      ...(route.query && { query: route.query as z.ZodObject }),
      ...(route.headers && { header: route.headers as z.ZodObject }),
    },
    requestBody: route.uploadLimit
      ? UPLOAD
      : body && { required: false, content: { 'application/json': { schema: body } } },
    responses: responsesOf(route),
  };
}

export function makeOpenApi(): string {
  const paths: ZodOpenApiPathsObject = {};
  const basics = BASIC_ROUTES.flatMap((name) => ROUTES.filter((route) => route.name === name));
  for (const route of new Set([...basics, ...ROUTES])) {
    (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {})[route.method] = operationOf(route);
  }
  const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };
  const document = createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'gomoku-server', version, description: DESCRIPTION },
      servers: [{ url: '.', description: 'The server that gave this document.' }],
      tags: [
        { name: 'Basics', description: 'All that a game needs: create it, move, and read it.' },
        { name: 'Playing', description: 'Create games, take seats, move and act.' },
        { name: 'Reading', description: 'Games, their history, pictures and live updates.' },
        { name: 'Records', description: 'Games as files, in and out.' },
        { name: 'Analysis', description: 'What the engine makes of a position or a game.' },
        { name: 'Accounts', description: 'Signing up and in, tokens, and your own games.' },
        { name: 'Explorer', description: 'What finished games played in a position.' },
        { name: 'Ratings', description: 'Glicko-2 ratings and the leaderboard.' },
        { name: 'Studies', description: 'Trees of moves with comments and labels.' },
        { name: 'Tournaments', description: 'Swiss and round robin, online or over the board.' },
        { name: 'Server', description: 'What the server offers, and its upkeep.' },
      ],
      paths,
      components: {
        schemas: {
          StreamMessage,
          GamesStreamMessage,
          AccountStreamMessage,
          TournamentStreamMessage,
          PairingsMessage,
        },
        headers: HEADER_OBJECTS,
        securitySchemes: {
          seatToken: {
            type: 'http',
            scheme: 'bearer',
            description: "From creating or joining a game with tokens, or an entrant's token.",
          },
          studyToken: {
            type: 'http',
            scheme: 'bearer',
            description: 'From creating or importing a study.',
          },
          tournamentToken: {
            type: 'http',
            scheme: 'bearer',
            description:
              "The arbiter's, from creating a tournament, or an entrant's, from entering.",
          },
          accountToken: {
            type: 'http',
            scheme: 'bearer',
            description: "From signing up or in, or a JWT of the server's OpenID provider.",
          },
          adminToken: { type: 'http', scheme: 'bearer', description: "The server's ADMIN_TOKEN." },
          apiKey: {
            type: 'apiKey',
            in: 'header',
            name: 'X-API-Key',
            description: "The server's API_KEY, if it has one.",
          },
        },
      },
    },
    {
      override: ({ jsonSchema, io }) => {
        // Responses may gain fields, and JavaScript's integer range is no limit worth printing.
        if (io === 'output' && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (jsonSchema.format) delete jsonSchema.pattern;
      },
    },
  );
  return `# Generated by \`npm run openapi\` from src/http.\n${stringify(document, { aliasDuplicateObjects: false })}`;
}

if (require.main === module) writeFileSync('openapi.yaml', makeOpenApi());
