/** The referee for a line that belongs to no game, so that an analysis board needs no rules of its own. */
import { z } from 'zod';
import { orThrow } from '../../errors/refusal';
import { BASE_SETTINGS } from '../../game/settings';
import { startGame } from '../../game/start';
import { viewPosition } from '../../game/view';
import { MAX_MOVES, STANDARD_SIZE } from '../../rules/rule-set';
import { Position, Result } from '../games/game-schemas';
import { json, route } from '../route';
import { MoveInput, Rules, Size } from '../values';

const PositionRequest = z
  .strictObject({
    rules: Rules.default('freestyle'),
    size: Size.default(STANDARD_SIZE),
    moves: z.array(MoveInput).max(MAX_MOVES).default([]),
  })
  .meta({ id: 'PositionRequest', examples: [{ rules: 'renju', moves: ['h8', 'h9'] }] });

const JudgedPosition = Position.extend({ result: Result.nullable() }).meta({
  id: 'JudgedPosition',
});

export const POSITION_ROUTES = [
  route(
    {
      tag: 'Analysis',
      credential: 'none',
      name: 'judgePosition',
      method: 'post',
      path: '/position',
      summary: 'Check a line of moves, and give its position',
      description: 'Nothing is searched or stored.',
      body: PositionRequest,
      answers: { 200: json('The position after the moves.', JudgedPosition) },
      problems: ['game_over', 'action_not_allowed', 'out_of_bounds', 'occupied', 'forbidden_move'],
    },
    ({ res, body: { rules, size, moves } }) => {
      const game = orThrow(startGame('position', { ...BASE_SETTINGS, rules, size }, moves, 0));
      res.json({ ...viewPosition(game, moves.length), result: game.result });
    },
  ),
];
