import { setMaxListeners } from 'node:events';
import { versionOf } from '../../game/game';
import { isRefusal, Refusal } from '../../errors/refusal';
import { EventStream } from '../event-stream';
import { GameFeed, GamesFeed } from './feeds';
import { route, text } from '../route';
import { GamesStreamQuery, ResumeHeaders, StreamQuery } from './query-schemas';

const READ = { method: 'get', tag: 'Reading', credential: 'none' } as const;
const STREAM = text('The stream.', 'text/event-stream');

/** `/games/events` would also match `/games/:id`, so these routes are mounted before that one. */
export const STREAM_ROUTES = [
  route(
    {
      ...READ,
      name: 'followGame',
      path: '/games/:id/events',
      summary: 'Follow a game as server-sent events',
      description:
        "Each message's `id` is the version and its `data` a `StreamMessage`. The first comes at once. The stream closes when the game ends or is deleted.",
      query: StreamQuery,
      headers: ResumeHeaders,
      answers: {
        200: STREAM,
        204: { description: 'The game is finished, and the caller has all of it.' },
      },
    },
    async ({ req, res, query, headers }, { service, openResponses }) => {
      const after = headers['last-event-id'] ?? query.after ?? 0;
      const game = await service.queries.game(req.params.id);
      const version = versionOf(game);
      if (after > version) {
        const path = headers['last-event-id'] === undefined ? 'after' : 'last-event-id';
        const facts = { kind: 'version_ahead', version } as const;
        throw Refusal.ofField(path, `the game is at version ${version}, not yet ${after}`, facts);
      }
      if (game.result && after === version) return void res.status(204).end();
      if (req.method === 'HEAD') return void res.type('text/event-stream').end();

      const signal = openResponses.admit(req, res);
      const feed = new GameFeed(service.time, after);
      const stream = new EventStream(res, service.time, feed, query.ping);
      await service.queries.follow(game.id, signal, (latest) => {
        feed.update(latest);
        stream.flush();
      });
      stream.open(signal);
    },
  ),

  route(
    {
      ...READ,
      name: 'followGames',
      path: '/games/events',
      summary: 'Follow several games in one stream of server-sent events',
      description:
        'Each game gets a `GamesStreamMessage` at once, and another when it changes. States may be skipped, but the latest always arrives. A game that is deleted gets an event named `deleted`, with its `id`. The stream closes when all the games have ended.',
      query: GamesStreamQuery,
      answers: { 200: STREAM },
      problems: ['game_not_found'],
    },
    async ({ req, res, query: { ids, ping } }, { service, openResponses }) => {
      const signal = openResponses.admit(req, res);
      const feed = new GamesFeed(service.time, ids);
      const stream = new EventStream(res, service.time, feed, ping);
      // Each game adds a listener, and Node would warn of a leak at the eleventh.
      setMaxListeners(0, signal);
      for (const id of ids) {
        if (signal.aborted) break;
        await service.queries
          .follow(id, signal, (latest) => {
            feed.update(id, latest);
            stream.flush();
          })
          .catch((error: unknown) => {
            if (!isRefusal(error, 'game_not_found')) throw error;
            throw error.reworded(
              `There is no game with the id ${JSON.stringify(id)}. Leave it out of ids.`,
              { gameId: id },
            );
          });
      }
      if (req.method === 'HEAD') res.type('text/event-stream').end();
      else stream.open(signal);
    },
  ),
];
