import { z } from 'zod';
import type { Outcome, PlayRequest } from '../../service/play';
import { bearerToken } from '../guard';
import { type Call, type Context, gameAnswer, json, route } from '../route';
import { CreatedGame, Game, JoinedGame } from '../schemas/game';
import { Join, NewGame, toGameRequest } from '../schemas/new-game';
import {
  Action,
  matchedVersions,
  NewMove,
  PlayHeaders,
  SeatingHeaders,
  toMoveIntent,
} from '../schemas/play';
import { WaitQuery } from '../schemas/queries';
import { Color, Seat } from '../schemas/values';
import { type SeatSecrets, sendOutcome } from '../send-game';

const PLAY = {
  method: 'post',
  tag: 'Playing',
  credential: 'seatToken',
  query: WaitQuery,
  headers: PlayHeaders,
  answers: { 201: gameAnswer('The game, once the event is durable.', Game, 'Idempotent-Replayed') },
} as const;

const PLAY_PROBLEMS = [
  'not_permitted',
  'idempotency_key_reused',
  'version_conflict',
  'game_over',
  'not_your_turn',
  'action_not_allowed',
  'out_of_bounds',
  'occupied',
] as const;

type Waiting = z.infer<typeof WaitQuery>;

async function answer(
  { req, res, query }: Call<Waiting, unknown, unknown>,
  { service, openResponses }: Context,
  outcome: Outcome,
  secrets?: SeatSecrets,
): Promise<void> {
  const game = query.wait
    ? await service.watch.afterComputer(outcome.game, () => openResponses.track(res))
    : outcome.game;
  sendOutcome(req, res, { game, isReplayed: outcome.isReplayed }, secrets);
}

async function play(
  call: Call<Waiting, unknown, z.infer<typeof PlayHeaders>>,
  request: PlayRequest,
  context: Context,
): Promise<void> {
  const { req, headers, retry } = call;
  const caller = { token: bearerToken(req), retry, ifMatch: matchedVersions(headers['if-match']) };
  return answer(call, context, await context.service.play.act(req.params.id, request, caller));
}

export const PLAYING_ROUTES = [
  route(
    {
      ...PLAY,
      name: 'playMove',
      path: '/games/:id/moves',
      summary: 'Play a move, or pass',
      body: NewMove,
      problems: [...PLAY_PROBLEMS, 'forbidden_move', 'outside_zone'],
    },
    (call, context) => {
      const { player, expectedVersion } = call.body;
      return play(call, { intent: toMoveIntent(call.body), player, expectedVersion }, context);
    },
  ),

  route(
    {
      ...PLAY,
      name: 'act',
      path: '/games/:id/actions',
      summary: 'Resign, abort, ask for or answer a draw or takeback, or take an opening step',
      description: 'In an open game between two people, `resign` and `offer_draw` need `player`.',
      body: Action,
      problems: [...PLAY_PROBLEMS, 'symmetric_offer'],
    },
    (call, context) => {
      const { player, expectedVersion, ...intent } = call.body;
      return play(call, { intent, player, expectedVersion }, context);
    },
  ),

  route(
    {
      name: 'createGame',
      method: 'post',
      path: '/games',
      tag: 'Playing',
      summary: 'Create a game',
      credential: 'apiKey',
      query: WaitQuery,
      headers: SeatingHeaders,
      body: NewGame,
      answers: { 201: gameAnswer('The new game.', CreatedGame, 'Location', 'Idempotent-Replayed') },
      problems: [
        'idempotency_key_reused',
        'game_over',
        'action_not_allowed',
        'out_of_bounds',
        'occupied',
        'forbidden_move',
      ],
    },
    async (call, context) => {
      context.guard.requireApiKey(call.req);
      const { tokens, ...outcome } = await context.service.lobby.create(
        toGameRequest(call.body),
        call.retry,
      );
      call.res.setHeader('Location', `/games/${outcome.game.id}`);
      await answer(call, context, outcome, tokens ? { tokens } : {});
    },
  ),

  route(
    {
      name: 'joinGame',
      method: 'post',
      path: '/games/:id/join',
      tag: 'Playing',
      summary: 'Take the vacant seat',
      query: WaitQuery,
      headers: SeatingHeaders,
      body: Join,
      answers: {
        201: gameAnswer(
          'The game, with your seat and its token.',
          JoinedGame,
          'Idempotent-Replayed',
        ),
      },
      problems: ['idempotency_key_reused', 'game_over', 'action_not_allowed'],
    },
    async (call, context) => {
      const { req, body, retry } = call;
      const { seat, token, ...outcome } = await context.service.lobby.join(
        req.params.id,
        body.name ?? null,
        retry,
      );
      await answer(call, context, outcome, { seat, token });
    },
  ),

  route(
    {
      name: 'getSeat',
      method: 'get',
      path: '/games/:id/seat',
      tag: 'Playing',
      summary: "Tell a token's holder their seat",
      credential: 'seatToken',
      answers: {
        200: json('The seat and its present colour.', z.object({ seat: Seat, color: Color })),
      },
    },
    async ({ req, res }, { service }) => {
      res
        .set('Cache-Control', 'no-store')
        .json(await service.play.seat(req.params.id, bearerToken(req)));
    },
  ),

  route(
    {
      name: 'deleteGame',
      method: 'delete',
      path: '/games/:id',
      tag: 'Server',
      summary: 'Delete a game for good',
      credential: 'adminToken',
      answers: { 204: { description: 'The game is gone.' } },
      problems: ['not_permitted'],
    },
    async ({ req, res }, { service, guard }) => {
      guard.requireAdmin(req);
      await service.remove(req.params.id);
      res.status(204).end();
    },
  ),
];
