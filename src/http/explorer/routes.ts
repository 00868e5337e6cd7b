import type { Response } from 'express';
import type { ExplorerQuery as Query } from '../../service/explorer/explorer';
import { accountRequired } from '../../service/games/seat-auth';
import { sendPrivate } from '../accounts/send-private';
import { GamePage } from '../games/game-schemas';
import { json, route } from '../route';
import { Exploration, ExplorerGamesQuery, ExplorerQuery, type PositionFilters } from './schemas';

const READ = {
  method: 'get',
  tag: 'Explorer',
  credential: 'accountOptional',
  problems: ['occupied', 'out_of_bounds'],
} as const;

function queryOf({ mine, moves = [], ...filters }: PositionFilters, caller?: string): Query {
  if (mine && caller === undefined) throw accountRequired('mine=true');
  return { ...filters, moves, owner: mine ? caller : undefined };
}

const send = (res: Response, { mine }: PositionFilters, body: object): void =>
  mine ? sendPrivate(res, 200, body) : void res.json(body);

export const EXPLORER_ROUTES = [
  route(
    {
      ...READ,
      name: 'explore',
      path: '/explorer',
      summary: 'Read what was played in a position, and how it scored',
      description:
        'A position is its stones, in any order and under any rotation or reflection. Finished, listed games without a computer count, up to their first pass.',
      query: ExplorerQuery,
      answers: { 200: json('Zeros if no game reached the position.', Exploration) },
    },
    async ({ res, query, caller }, { service }) => {
      send(res, query, await service.explorer.explore(queryOf(query, caller.account)));
    },
  ),

  route(
    {
      ...READ,
      name: 'listExplorerGames',
      path: '/explorer/games',
      summary: 'List the games that reached a position, newest first',
      query: ExplorerGamesQuery,
      answers: { 200: json('One page.', GamePage) },
    },
    async ({ res, query, caller }, { service }) => {
      const { limit, cursor } = query;
      const wanted = { ...queryOf(query, caller.account), limit, cursor };
      send(res, query, await service.explorer.games(wanted));
    },
  ),
];
