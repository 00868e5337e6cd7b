import { z } from 'zod';
import type { PlayRequest } from '../../service/games/play';
import type { Intent } from '../../game/commands';
import type { CallerOf } from '../credentials';
import { type Call, type Context, gameAnswer, json, route } from '../route';
import { CreatedGame, Game, JoinedGame } from './game-schemas';
import { Join, NewGame, toGameRequest } from './new-game-schemas';
import {
  Action,
  matchedVersions,
  NewMove,
  PlayHeaders,
  CreateOrJoinHeaders,
  toMoveIntent,
} from './play-schemas';
import { WaitQuery } from './query-schemas';
import { Color, Seat } from '../values';
import { answer } from './answer';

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
type Sender = Pick<PlayRequest, 'player' | 'expectedVersion'>;

async function play(
  call: Call<Waiting, Sender, z.infer<typeof PlayHeaders>, CallerOf<'seatToken'>>,
  intent: Intent,
  context: Context,
): Promise<void> {
  const { req, body, headers, caller, keyed, arrivedAt } = call;
  const outcome = await context.service.play.act(
    req.params.id,
    {
      intent,
      player: body.player,
      expectedVersion: body.expectedVersion,
      ifMatch: matchedVersions(headers['if-match']),
      bearer: caller,
      keyed,
    },
    arrivedAt,
  );
  return answer(call, context, outcome);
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
    (call, context) => play(call, toMoveIntent(call.body), context),
  ),

  route(
    {
      ...PLAY,
      name: 'act',
      path: '/games/:id/actions',
      credential: 'seatOrArbiterToken',
      summary: 'Resign, abort, ask for or answer a draw or takeback, or take an opening step',
      description:
        "In an open game between two people, `resign` and `offer_draw` need `player`. A tournament's arbiter can add time.",
      body: Action,
      problems: [...PLAY_PROBLEMS, 'symmetric_offer'],
    },
    (call, context) => {
      const { player, expectedVersion, ...intent } = call.body;
      return play(call, intent, context);
    },
  ),

  route(
    {
      name: 'createGame',
      method: 'post',
      path: '/games',
      tag: 'Playing',
      summary: 'Create a game',
      credential: 'creator',
      query: WaitQuery,
      headers: CreateOrJoinHeaders,
      body: NewGame,
      answers: { 201: gameAnswer('The new game.', CreatedGame, 'Location', 'Idempotent-Replayed') },
      problems: [
        'not_permitted',
        'account_not_found',
        'idempotency_key_reused',
        'game_over',
        'action_not_allowed',
        'out_of_bounds',
        'occupied',
        'forbidden_move',
      ],
    },
    async (call, context) => {
      const { tokens, ...outcome } = await context.service.newGames.create(
        toGameRequest(call.body),
        call.caller,
        call.keyed,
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
      description: "With an account's token, that account takes the seat. A guest needs no token.",
      credential: 'seatToken',
      query: WaitQuery,
      headers: CreateOrJoinHeaders,
      body: Join,
      answers: {
        201: gameAnswer(
          'The game, with your seat and its token.',
          JoinedGame,
          'Idempotent-Replayed',
        ),
      },
      problems: ['not_permitted', 'idempotency_key_reused', 'game_over', 'action_not_allowed'],
    },
    async (call, context) => {
      const { req, body, caller, keyed } = call;
      const { seat, token, ...outcome } = await context.service.seats.join(req.params.id, {
        bearer: caller,
        name: body.name,
        keyed,
      });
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
      problems: ['not_permitted'],
    },
    async ({ req, res, caller }, { service }) => {
      res.set('Cache-Control', 'no-store').json(await service.seats.seatOf(req.params.id, caller));
    },
  ),

  route(
    {
      name: 'deleteGame',
      method: 'delete',
      path: '/games/:id',
      tag: 'Server',
      summary: 'Delete a game for good',
      description: 'The admin may delete any game, and an account the games that it imported.',
      credential: 'adminOrAccount',
      answers: { 204: { description: 'The game is gone.' } },
      problems: ['not_permitted'],
    },
    async ({ req, res, caller }, { service }) => {
      if (caller && (await service.archive.ownerOf(req.params.id)) !== caller.account)
        throw caller.refusal.reworded(
          'An account may delete only its own imports. Any other game needs the admin token.',
        );
      await service.remove(req.params.id);
      res.status(204).end();
    },
  ),
];
