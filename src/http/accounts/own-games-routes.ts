import { z } from 'zod';
import { ownGames } from '../../service/accounts/account-games';
import { CollectionQuery } from '../archive/schemas';
import { COLLECTION_ANSWER, sendCollection } from '../archive/send-collection';
import { EventStream } from '../event-stream';
import { GamePage } from '../games/game-schemas';
import { ping } from '../games/query-schemas';
import { json, route, text } from '../route';
import { AccountFeed } from './account-feed';
import { OwnGamesQuery } from './schemas';
import { sendPrivate } from './send-private';

const OWN = { method: 'get', tag: 'Accounts', credential: 'account' } as const;

export const OWN_GAMES_ROUTES = [
  route(
    {
      ...OWN,
      name: 'listOwnGames',
      path: '/account/games',
      summary: 'List your games, newest first',
      description:
        'All games in which you hold or are offered a seat, or with `imported` those that you imported, listed or not.',
      query: OwnGamesQuery,
      answers: { 200: json('One page.', GamePage) },
    },
    async ({ res, query, caller }, { service }) => {
      sendPrivate(res, 200, await service.accountGames.list(caller.identity.username, query));
    },
  ),

  route(
    {
      ...OWN,
      name: 'exportOwnGames',
      path: '/account/games/export',
      summary: 'Export your games, or your imports',
      description:
        'The games that `GET /account/games` lists, in a file as `GET /games/export` writes it.',
      query: CollectionQuery.extend({ imported: OwnGamesQuery.shape.imported }),
      answers: { 200: COLLECTION_ANSWER },
    },
    async ({ req, res, query: { format, imported, ...filters }, caller }, context) => {
      const signal = context.openResponses.admit(req, res);
      const own = { ...filters, ...ownGames(caller.identity.username, imported) };
      res.set('Cache-Control', 'no-store');
      await sendCollection(req, res, context.service.archive.exportAll(own, format), signal);
    },
  ),

  route(
    {
      ...OWN,
      name: 'followOwnGames',
      path: '/account/events',
      summary: 'Follow your games as server-sent events',
      description:
        'The first `AccountStreamMessage` holds all your unfinished games, and later ones those that changed. States may be skipped, but the latest always arrives. An unfinished game that is deleted gets an event named `deleted`, with its `id`. The stream closes when its token expires or is revoked.',
      query: z.strictObject({ ping }),
      answers: { 200: text('The stream.', 'text/event-stream') },
    },
    async ({ req, res, query, caller: { identity, token } }, { service, openResponses }) => {
      if (req.method === 'HEAD') return void res.type('text/event-stream').end();
      const signal = openResponses.admit(req, res);
      const feed = new AccountFeed(service.time);
      const stream = new EventStream(res, service.time, feed, query.ping);
      await service.accountGames.follow(identity.username, signal, (id, game) => {
        feed.update(id, game);
        stream.flush();
      });
      stream.open(signal);
      service.identities.watch(token, identity, signal, () => stream.close());
    },
  ),
];
