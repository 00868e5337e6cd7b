import { z } from 'zod';
import { isRefusal } from '../../errors/refusal';
import { MAX_IMPORT_BYTES } from '../../service/archive/archive';
import { NOT_YET, readyReview } from '../analysis/review-routes';
import { json, route } from '../route';
import {
  CollectionQuery,
  DryRunReport,
  ExportedGame,
  ExportQuery,
  ImportQuery,
  ImportReport,
} from './schemas';
import { COLLECTION_ANSWER, sendCollection } from './send-collection';
import { strippedLinesExplainer, uploadedFile } from './upload';

/** Their paths would also match `/games/:id`, so these routes are mounted first. */
export const ARCHIVE_ROUTES = [
  route(
    {
      name: 'importGames',
      method: 'post',
      path: '/games/import',
      tag: 'Records',
      summary: 'Import the games of a file',
      description:
        "The format is detected from the bytes. A game that cannot be read is reported, and the others are stored. With an account's token, the games belong to that account.",
      credential: 'importer',
      query: ImportQuery,
      uploadLimit: MAX_IMPORT_BYTES,
      answers: {
        201: json('What became of each game.', ImportReport),
        200: json('With `dryRun`: what would become of each game.', DryRunReport),
      },
      problems: ['unreadable_record', 'payload_too_large'],
    },
    async ({ req, res, query, caller }, { service }) => {
      const file = await uploadedFile(req);
      const explain = strippedLinesExplainer(req, file);
      const { imported, failed } = await service.archive
        .import(file, { ...query, owner: caller.account })
        .catch((error: unknown) => {
          throw isRefusal(error, 'unreadable_record')
            ? error.reworded(explain(error.message, error.facts))
            : error;
        });
      res.status(query.dryRun ? 200 : 201).json({
        imported,
        failed: failed.map((game) => ({ ...game, detail: explain(game.detail, game) })),
      });
    },
  ),

  route(
    {
      name: 'exportGames',
      method: 'get',
      path: '/games/export',
      tag: 'Records',
      summary: 'Export the listed games that match the filters',
      description:
        'With the admin token, unlisted games are exported too. A stream that cannot be finished is cut, not closed. In place of a game that `sgf` or `rif` cannot hold, the file has a comment with its id and the cause.',
      credential: 'adminTokenOptional',
      query: CollectionQuery,
      answers: { 200: COLLECTION_ANSWER },
    },
    async ({ req, res, query: { format, ...filters }, caller }, { service, openResponses }) => {
      const signal = openResponses.admit(req, res);
      const collection = service.archive.exportAll(
        { ...filters, withUnlisted: caller.isAdmin },
        format,
      );
      await sendCollection(req, res, collection, signal);
    },
  ),

  route(
    {
      name: 'exportGame',
      method: 'get',
      path: '/games/:id/export',
      tag: 'Records',
      summary: 'Export a game',
      description:
        'Only `json` holds everything. With `review`, it waits or gives 202 as the review does, and needs the API key if it starts one.',
      credential: 'apiKeyToStart',
      query: ExportQuery,
      answers: {
        200: {
          description: 'The file, with a name to save it under.',
          headers: ['Content-Disposition'],
          content: {
            'application/x-go-sgf': z.string(),
            'text/plain': z.string(),
            'application/xml': z.string(),
            'application/json': ExportedGame,
          },
        },
        202: { ...NOT_YET[202], description: 'With `review`: still being computed. Ask again.' },
      },
      problems: ['unrepresentable', 'game_not_finished'],
    },
    async (call, context) => {
      const { req, res, query } = call;
      const { archive, queries } = context.service;
      const state = query.review
        ? await readyReview(call, context)
        : { game: await queries.game(req.params.id), review: undefined };
      if (!state) return;
      const { text, mediaType, fileName } = archive.export(state.game, query.format, state.review);
      res.attachment(fileName).type(mediaType).send(text);
    },
  ),
];
