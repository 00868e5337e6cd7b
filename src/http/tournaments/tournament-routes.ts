import { accountRequired } from '../../service/games/seat-auth';
import { tournamentJson } from '../../service/tournaments/shared-views';
import { viewTournament } from '../../tournament/view';
import { sendPrivate } from '../accounts/send-private';
import { CreateOrJoinHeaders } from '../games/play-schemas';
import { NOT_MODIFIED } from '../games/send-game';
import { json, route } from '../route';
import { CHANGE, CHANGE_PROBLEMS, changeOf, etagOf, READ, sendRead } from './common';
import { ListQuery, NewTournament, TournamentEdit, toWantedSettings } from './request-schemas';
import { CreatedTournament, Tournament, TournamentPage } from './schemas';

export const TOURNAMENT_ROUTES = [
  route(
    {
      name: 'createTournament',
      method: 'post',
      path: '/tournaments',
      tag: 'Tournaments',
      summary: 'Create a tournament',
      credential: 'organiser',
      headers: CreateOrJoinHeaders,
      body: NewTournament,
      answers: {
        201: json(
          "The new tournament, with the arbiter's token.",
          CreatedTournament,
          'ETag',
          'Location',
          'Idempotent-Replayed',
        ),
      },
      problems: ['not_permitted', 'idempotency_key_reused'],
    },
    async ({ res, body, caller, keyed }, { service }) => {
      const created = await service.tournaments.create(toWantedSettings(body), caller, keyed);
      const { tournament, token, isReplayed } = created;
      res.set({ Location: `/tournaments/${tournament.id}`, ETag: etagOf(tournament) });
      if (isReplayed) res.set('Idempotent-Replayed', 'true');
      sendPrivate(res, 201, { ...viewTournament(tournament), token });
    },
  ),

  route(
    {
      name: 'listTournaments',
      method: 'get',
      path: '/tournaments',
      tag: 'Tournaments',
      summary: 'List the public tournaments, or your own, newest first',
      credential: 'accountOptional',
      query: ListQuery,
      answers: { 200: json('One page, without entrants.', TournamentPage) },
    },
    async ({ res, query: { mine, ...query }, caller }, { service }) => {
      if (mine && caller.account === undefined) throw accountRequired('mine=true');
      const account = mine ? caller.account : undefined;
      sendPrivate(res, 200, await service.tournaments.list({ ...query, account }));
    },
  ),

  route(
    {
      ...READ,
      name: 'getTournament',
      path: '/tournaments/:id',
      summary: 'Read a tournament, with its entrants',
      answers: { 200: json('The tournament.', Tournament, 'ETag'), ...NOT_MODIFIED },
    },
    async (call, { service }) => {
      const tournament = await service.tournaments.read(call.req.params.id);
      sendRead(call, tournament, () => tournamentJson(tournament));
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'editTournament',
      method: 'patch',
      path: '/tournaments/:id',
      summary: "Change a tournament's name, rounds, entry, tie-breaks or pace",
      body: TournamentEdit,
      answers: { 200: json('The tournament.', Tournament, 'ETag') },
      problems: [...CHANGE_PROBLEMS, 'action_not_allowed'],
    },
    async (call, { service }) => {
      const tournament = await service.tournaments.edit(changeOf(call), call.body);
      sendPrivate(call.res.set('ETag', etagOf(tournament)), 200, viewTournament(tournament));
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'deleteTournament',
      method: 'delete',
      path: '/tournaments/:id',
      summary: 'Delete a tournament for good',
      description: 'It is refused while one of its games is running. The finished games stay.',
      answers: { 204: { description: 'The tournament is gone.' } },
      problems: [...CHANGE_PROBLEMS, 'action_not_allowed'],
    },
    async (call, { service }) => {
      await service.tournaments.remove(changeOf(call));
      call.res.status(204).end();
    },
  ),
];
