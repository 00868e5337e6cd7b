/** A game's board as text, SVG, PNG and GIF. */
import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Game } from '../../game/game';
import { makeSvg } from '../../render/svg';
import { makeText } from '../../render/text';
import { pictureOf } from '../games/picture';
import { CachedHeaders } from '../games/query-schemas';
import {
  clientHas,
  etagOf,
  NOT_MODIFIED,
  sendWithEtag,
  SVG_TYPE,
  TEXT_TYPE,
} from '../games/send-game';
import { type Answer, route, text } from '../route';
import { GifQuery, PictureQuery, SvgQuery } from './schemas';

const READ = { method: 'get', tag: 'Reading', credential: 'none', headers: CachedHeaders } as const;

const image = (description: string, mediaType: string): Answer => ({
  description,
  content: { [mediaType]: z.string().meta({ format: 'binary' }) },
  headers: ['ETag'],
});

export const PICTURE_ROUTES = [
  route(
    {
      ...READ,
      name: 'getBoardText',
      path: '/games/:id/board.txt',
      summary: 'Draw the board as text',
      query: PictureQuery,
      answers: {
        200: text('The board, and whose turn it is or who won.', 'text/plain', 'ETag'),
        ...NOT_MODIFIED,
      },
      problems: ['not_found'],
    },
    async ({ req, res, query }, { service }) => {
      const game = await service.queries.game(req.params.id);
      const picture = pictureOf(game, query.move);
      sendWithEtag(req, res, etagOf(game, 'text'), TEXT_TYPE, () => makeText(picture));
    },
  ),

  route(
    {
      ...READ,
      name: 'getBoardSvg',
      path: '/games/:id/board.svg',
      summary: 'Draw the board as a picture',
      query: SvgQuery,
      answers: { 200: text('The board.', 'image/svg+xml', 'ETag'), ...NOT_MODIFIED },
      problems: ['not_found'],
    },
    async ({ req, res, query: { move, numbers } }, { service }) => {
      const game = await service.queries.game(req.params.id);
      const picture = pictureOf(game, move);
      sendWithEtag(req, res, etagOf(game, 'svg'), SVG_TYPE, () => makeSvg(picture, { numbers }));
    },
  ),

  route(
    {
      ...READ,
      name: 'getBoardPng',
      path: '/games/:id/board.png',
      summary: 'Draw the board as a PNG',
      description: 'The picture of `board.svg`, for places that show no SVG.',
      query: SvgQuery,
      answers: { 200: image('The board.', 'image/png'), ...NOT_MODIFIED },
      problems: ['not_found'],
    },
    async ({ req, res, query: { move, numbers } }, { service }) => {
      const game = await service.queries.game(req.params.id);
      const picture = pictureOf(game, move);
      await sendImage(req, res, game, 'png', () => service.pictures.png(picture, numbers));
    },
  ),

  route(
    {
      ...READ,
      name: 'getBoardGif',
      path: '/games/:id/board.gif',
      summary: 'Draw the game as an animation',
      description: 'One frame for each position. It rests on the last, and then starts again.',
      query: GifQuery,
      answers: { 200: image('The game so far.', 'image/gif'), ...NOT_MODIFIED },
    },
    async ({ req, res, query: { delayMs } }, { service }) => {
      const game = await service.queries.game(req.params.id);
      await sendImage(req, res, game, 'gif', () => service.pictures.gif(pictureOf(game), delayMs));
    },
  ),
];

/** The tag is set only once there is a file, so that a refusal never carries it. */
async function sendImage(
  req: Request,
  res: Response,
  game: Game,
  format: 'png' | 'gif',
  make: () => Promise<Buffer>,
): Promise<void> {
  const tag = etagOf(game, format);
  const file = clientHas(req, tag) ? '' : await make();
  sendWithEtag(req, res, tag, `image/${format}`, () => file);
}
