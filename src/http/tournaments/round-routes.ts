import type { Response } from 'express';
import { z } from 'zod';
import type { Tournament } from '../../tournament/tournament';
import { viewRound } from '../../tournament/view';
import { sendPrivate } from '../accounts/send-private';
import { NOT_MODIFIED } from '../games/send-game';
import { json, route } from '../route';
import { validate } from '../validate';
import { Count } from '../values';
import { CHANGE, CHANGE_PROBLEMS, changeOf, etagOf, READ, sendRead } from './common';
import { NewRound, ResultEntry } from './request-schemas';
import { Round } from './schemas';

const RoundPath = z.object({ n: Count });
const BoardPath = RoundPath.extend({ b: Count });

const sendRound = (res: Response, status: number, tournament: Tournament, number: number): void =>
  sendPrivate(res.set('ETag', etagOf(tournament)), status, viewRound(tournament, number));

export const ROUND_ROUTES = [
  route(
    {
      ...CHANGE,
      name: 'pairRound',
      method: 'post',
      path: '/tournaments/:id/rounds',
      summary: 'Pair the next round',
      description: "Online, this also makes the round's games.",
      body: NewRound,
      answers: { 201: json('The new round.', Round, 'ETag', 'Location') },
      problems: [...CHANGE_PROBLEMS, 'round_not_finished', 'no_pairing', 'action_not_allowed'],
    },
    async (call, { service }) => {
      const { res, body } = call;
      const pairings = body.pairings.map(([player1, player2]) => ({ player1, player2 }));
      const tournament = await service.rounds.pair(changeOf(call), { ...body, pairings });
      const number = tournament.rounds.length;
      res.set('Location', `/tournaments/${tournament.id}/rounds/${number}`);
      sendRound(res, 201, tournament, number);
    },
  ),

  route(
    {
      ...READ,
      name: 'getRound',
      path: '/tournaments/:id/rounds/:n',
      summary: "Read a round's boards and results",
      answers: { 200: json('The round.', Round, 'ETag'), ...NOT_MODIFIED },
      problems: ['not_found'],
    },
    async (call, { service }) => {
      const { n: round } = validate(RoundPath, call.req.params, 'query');
      const tournament = await service.tournaments.read(call.req.params.id);
      const view = viewRound(tournament, round);
      sendRead(call, tournament, () => JSON.stringify(view));
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'takeBackRound',
      method: 'delete',
      path: '/tournaments/:id/rounds/:n',
      summary: 'Take back the latest round, and delete its games',
      description: 'It is refused once a game has a move, or a result was entered or played.',
      answers: { 204: { description: 'The round is gone.' } },
      problems: [...CHANGE_PROBLEMS, 'not_found', 'action_not_allowed'],
    },
    async (call, { service }) => {
      const { n: round } = validate(RoundPath, call.req.params, 'query');
      await service.rounds.takeBack(changeOf(call), round);
      call.res.status(204).end();
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'setResult',
      method: 'put',
      path: '/tournaments/:id/rounds/:n/boards/:b',
      summary: "Set or correct a board's result, in any round",
      description:
        'A running game ends with the reason `arbiter`. A finished game stays as it is, and the board outranks it.',
      body: ResultEntry,
      answers: { 200: json('The round.', Round, 'ETag') },
      problems: [...CHANGE_PROBLEMS, 'not_found', 'game_not_found', 'action_not_allowed'],
    },
    async (call, { service }) => {
      const { n: round, b: board } = validate(BoardPath, call.req.params, 'query');
      const tournament = await service.boardResults.enter(
        changeOf(call),
        { round, board },
        call.body,
      );
      sendRound(call.res, 200, tournament, round);
    },
  ),
];
