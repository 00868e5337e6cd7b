import { sendPrivate } from '../accounts/send-private';
import { json, route } from '../route';
import { CHANGE, CHANGE_PROBLEMS, changeOf } from './common';
import { EntrantEdit, EntryHeaders, NewEntrant } from './request-schemas';
import { CreatedEntrant, Entrant, EntrantToken, OwnEntrant } from './schemas';

export const ENTRANT_ROUTES = [
  route(
    {
      ...CHANGE,
      name: 'addEntrant',
      method: 'post',
      path: '/tournaments/:id/entrants',
      summary: 'Enter a name or an account',
      description:
        'With the entry `open`, an account sends `{}` to enter itself. A Swiss takes late entrants, with no points.',
      headers: EntryHeaders,
      body: NewEntrant,
      answers: { 201: json('The entrant, with its token.', CreatedEntrant, 'Idempotent-Replayed') },
      problems: [
        ...CHANGE_PROBLEMS,
        'account_not_found',
        'action_not_allowed',
        'idempotency_key_reused',
      ],
    },
    async (call, { service }) => {
      const { res, body, keyed } = call;
      const { entrant, token, isReplayed } = await service.entrants.enter(
        changeOf(call),
        body,
        keyed,
      );
      if (isReplayed) res.set('Idempotent-Replayed', 'true');
      sendPrivate(res, 201, { ...entrant, token: token ?? undefined });
    },
  ),

  route(
    {
      name: 'getOwnEntrant',
      method: 'get',
      path: '/tournaments/:id/entrant',
      tag: 'Tournaments',
      summary: 'Tell an entrant who they are, and which game is theirs',
      credential: 'tournamentToken',
      answers: { 200: json('The entrant.', OwnEntrant) },
      problems: ['not_permitted'],
    },
    async ({ req, res, caller }, { service }) =>
      sendPrivate(res, 200, await service.entrants.own(req.params.id, caller)),
  ),

  route(
    {
      ...CHANGE,
      name: 'editEntrant',
      method: 'patch',
      path: '/tournaments/:id/entrants/:entrant',
      summary: "Correct an entrant's name or rating, or withdraw or reinstate them",
      body: EntrantEdit,
      answers: { 200: json('The entrant.', Entrant) },
      problems: [...CHANGE_PROBLEMS, 'not_found'],
    },
    async (call, { service }) => {
      const { req, res, body } = call;
      sendPrivate(res, 200, await service.entrants.edit(changeOf(call), req.params.entrant, body));
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'removeEntrant',
      method: 'delete',
      path: '/tournaments/:id/entrants/:entrant',
      summary: 'Remove an entrant, or withdraw them once round 1 is paired',
      description: 'An entrant may do this too. A game of theirs that is running goes on.',
      answers: { 204: { description: 'The entrant is removed or withdrawn.' } },
      problems: [...CHANGE_PROBLEMS, 'not_found'],
    },
    async (call, { service }) => {
      await service.entrants.remove(changeOf(call), call.req.params.entrant);
      call.res.status(204).end();
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'replaceEntrantToken',
      method: 'post',
      path: '/tournaments/:id/entrants/:entrant/token',
      summary: "Replace an entrant's token",
      description: 'The old one stops working at once, also in a running game.',
      answers: { 201: json('The new token.', EntrantToken) },
      problems: [...CHANGE_PROBLEMS, 'not_found', 'action_not_allowed'],
    },
    async (call, { service }) => {
      const token = await service.entrants.replaceToken(changeOf(call), call.req.params.entrant);
      sendPrivate(call.res, 201, { token });
    },
  ),
];
