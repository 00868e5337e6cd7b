/** Finding an opponent, and playing the same one again. */
import { z } from 'zod';
import { gameAnswer, route } from '../route';
import { QueryBoolean } from '../values';
import { answer } from './answer';
import { Game, PairedGame, RematchGame } from './game-schemas';
import { NewPairing, toPairingRequest } from './new-game-schemas';
import { PairingHeaders } from './play-schemas';
import { WaitQuery } from './query-schemas';
import { sendGame, sendOutcome } from './send-game';

export const OPPONENT_ROUTES = [
  route(
    {
      name: 'findOpponent',
      method: 'post',
      path: '/pairings',
      tag: 'Playing',
      summary: 'Find an opponent',
      description:
        "Joins the longest-waiting game that this route made for another account with the same settings, where each is in the other's range and both or neither are bots. Otherwise it makes a game that waits for ten minutes. Asking again while waiting gives the same game.",
      credential: 'account',
      headers: PairingHeaders,
      body: NewPairing,
      answers: {
        201: gameAnswer('The game, with your seat.', PairedGame, 'Location', 'Idempotent-Replayed'),
      },
      problems: ['account_not_found', 'idempotency_key_reused'],
    },
    async ({ req, res, body, caller, keyed }, { service }) => {
      const { username } = caller.identity;
      const { seat, ...outcome } = await service.pairings.pair(
        username,
        toPairingRequest(body),
        keyed,
      );
      res.setHeader('Location', `/games/${outcome.game.id}`);
      sendOutcome(req, res, outcome, { seat });
    },
  ),

  route(
    {
      name: 'rematch',
      method: 'post',
      path: '/games/:id/rematch',
      tag: 'Playing',
      summary: 'Offer or accept a rematch',
      description:
        "Makes one new game with the same settings and the seats exchanged. The opponent accepts by the same call, or declines with `abort` on the new game and the old game's token. Repeats give the same game and token.",
      credential: 'seatTokenOrApiKey',
      query: WaitQuery,
      body: z.strictObject({}),
      answers: { 201: gameAnswer('The new game, with your seat.', RematchGame, 'Location') },
      problems: [
        'not_permitted',
        'account_not_found',
        'game_not_finished',
        'game_over',
        'action_not_allowed',
      ],
    },
    async (call, context) => {
      const { seat, token, ...outcome } = await context.service.rematches.offerOrAccept(
        call.req.params.id,
        call.caller,
      );
      call.res.setHeader('Location', `/games/${outcome.game.id}`);
      await answer(call, context, outcome, { seat, token });
    },
  ),

  route(
    {
      name: 'getRematch',
      method: 'get',
      path: '/games/:id/rematch',
      tag: 'Reading',
      summary: "Read a game's rematch",
      description: 'One that was declined or has expired does not count.',
      credential: 'none',
      query: z.strictObject({
        wait: QueryBoolean.default(false).describe('Whether to wait, up to 30 s, for an offer.'),
      }),
      answers: { 200: gameAnswer('The rematch.', Game) },
      problems: ['not_found'],
    },
    async ({ req, res, query }, { service, openResponses }) => {
      const signal = query.wait ? openResponses.admit(req, res) : undefined;
      const game = await service.rematches.read(req.params.id, signal);
      // An ETag is a version, and a second offer starts at the version that the first had.
      delete req.headers['if-none-match'];
      sendGame(req, res, game);
    },
  ),
];
