import { z } from 'zod';
import { type Game as GameState, versionOf } from '../../game/game';
import { viewEvents, viewPosition } from '../../game/view';
import { makeMovesText } from '../../render/review-text';
import { validate } from '../validate';
import { makeHistoryText } from './history-text';
import { checkMoveNumber } from './picture';
import { gameAnswer, json, jsonOrText, route } from '../route';
import { Game, GameEvent, GamePage, Move, Position } from './game-schemas';
import { AfterQuery, CachedHeaders, ListQuery } from './query-schemas';
import { Count } from '../values';
import { NOT_MODIFIED, sendGame, sendJsonOrText } from './send-game';

const READ = { method: 'get', tag: 'Reading', credential: 'none' } as const;
const PositionPath = z.object({ n: Count });

export const READING_ROUTES = [
  route(
    {
      ...READ,
      name: 'getGame',
      path: '/games/:id',
      summary: 'Read a game',
      description: 'With `after`, waits up to 30 s for a higher version or the end of the game.',
      query: AfterQuery,
      headers: CachedHeaders,
      answers: { 200: gameAnswer('The game. Its `ETag` is its version.', Game), ...NOT_MODIFIED },
    },
    async ({ req, res, query: { after } }, { service, openResponses }) => {
      const { id } = req.params;
      if (after === undefined) return sendGame(req, res, await service.queries.game(id));
      const hasNews = (game: GameState): boolean => versionOf(game) > after || game.result !== null;
      sendGame(req, res, await service.queries.until(id, hasNews, openResponses.admit(req, res)));
    },
  ),

  route(
    {
      ...READ,
      name: 'listGames',
      path: '/games',
      summary: 'List the public games, newest first',
      description: 'With the admin token, unlisted games are listed too.',
      credential: 'adminTokenOptional',
      query: ListQuery,
      answers: {
        200: json('One page.', GamePage),
      },
    },
    async ({ res, query, caller }, { service }) => {
      res.json(await service.queries.list({ ...query, withUnlisted: caller.isAdmin }));
    },
  ),

  route(
    {
      ...READ,
      name: 'getMoves',
      path: '/games/:id/moves',
      summary: 'Read the moves',
      answers: {
        200: jsonOrText(
          'The line as it stands, without moves taken back.',
          z.object({ moves: z.array(Move) }).meta({ id: 'MoveList' }),
        ),
      },
    },
    async ({ req, res }, { service }) => {
      const { moves } = await service.queries.game(req.params.id);
      sendJsonOrText(req, res, { moves }, () => makeMovesText(moves));
    },
  ),

  route(
    {
      ...READ,
      name: 'getHistory',
      path: '/games/:id/history',
      summary: 'Read the whole log',
      answers: {
        200: jsonOrText(
          'Every event, with swaps, offers and takebacks.',
          z.object({ events: z.array(GameEvent) }).meta({ id: 'History' }),
        ),
      },
    },
    async ({ req, res }, { service }) => {
      const game = await service.queries.game(req.params.id);
      sendJsonOrText(req, res, { events: viewEvents(game) }, () => makeHistoryText(game));
    },
  ),

  route(
    {
      ...READ,
      name: 'getPosition',
      path: '/games/:id/positions/:n',
      summary: 'Read the position after n moves',
      answers: { 200: json('The position.', Position) },
      problems: ['not_found'],
    },
    async ({ req, res }, { service }) => {
      const { n } = validate(PositionPath, req.params, 'query');
      const game = await service.queries.game(req.params.id);
      res.json(viewPosition(game, checkMoveNumber(game, n)));
    },
  ),
];
