/** The standings: as JSON, as a stream and as a file. */
import { z } from 'zod';
import { standingsJson } from '../../service/tournaments/shared-views';
import { sendCollection } from '../archive/send-collection';
import { EventStream } from '../event-stream';
import { NOT_MODIFIED } from '../games/send-game';
import { json, route, text } from '../route';
import { READ, sendRead } from './common';
import { TournamentFeed } from './feed';
import { PairingsFeed } from './pairings-feed';
import { ExportQuery, StreamQuery } from './request-schemas';
import { Standings } from './schemas';

const UNCACHED = { ...READ, headers: undefined };

export const TABLE_ROUTES = [
  route(
    {
      ...READ,
      name: 'getStandings',
      path: '/tournaments/:id/standings',
      summary: 'Read the standings, from all results so far',
      answers: { 200: json('The standings.', Standings, 'ETag'), ...NOT_MODIFIED },
    },
    async (call, { service }) => {
      const tournament = await service.tournaments.read(call.req.params.id);
      const standings = await standingsJson(tournament);
      sendRead(call, tournament, () => `{"standings":${standings}}`);
    },
  ),

  route(
    {
      ...UNCACHED,
      name: 'followTournament',
      path: '/tournaments/:id/events',
      summary: 'Follow a tournament as server-sent events',
      description:
        'A `TournamentStreamMessage` comes at once and after each change. States may be skipped, but the latest always arrives. The stream stays open after the last round, since results can be corrected. It ends with an event named `deleted` if the tournament is deleted. The moves come from `GET /games/events`.',
      query: StreamQuery,
      answers: { 200: text('The stream.', 'text/event-stream') },
    },
    async ({ req, res, query }, { service, openResponses }) => {
      const signal = openResponses.admit(req, res);
      const flush = (): void => stream.flush();
      const feed =
        query.only === 'pairings'
          ? new PairingsFeed(req.params.id, service.time, flush)
          : new TournamentFeed(req.params.id, service.time, signal, flush);
      const stream: EventStream = new EventStream(res, service.time, feed, query.ping);
      await service.tournaments.follow(req.params.id, signal, (latest) => feed.update(latest));
      if (req.method === 'HEAD') res.type('text/event-stream').end();
      else stream.open(signal);
    },
  ),

  route(
    {
      ...UNCACHED,
      name: 'exportTournament',
      path: '/tournaments/:id/export',
      summary: 'Export the cross table, or all the games',
      query: ExportQuery,
      answers: {
        200: {
          description: 'One file.',
          headers: ['Content-Disposition'],
          content: {
            'text/csv': z.string(),
            'application/x-go-sgf': z.string(),
            'application/xml': z.string(),
          },
        },
      },
    },
    async ({ req, res, query }, { service, openResponses }) => {
      const tournament = await service.tournaments.read(req.params.id);
      const signal = openResponses.admit(req, res);
      await sendCollection(
        req,
        res,
        service.tournamentExports.export(tournament, query.format),
        signal,
      );
    },
  ),
];
