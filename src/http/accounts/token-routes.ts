import { z } from 'zod';
import { clientOf } from '../middleware/rate-limit';
import { json, route } from '../route';
import { Credentials, NewToken, SignedIn, TokenInfo } from './schemas';
import { sendPrivate } from './send-private';

const tag = 'Accounts';
const ISSUED = { 201: json('The account, and a new token for it.', SignedIn) };

export const TOKEN_ROUTES = [
  route(
    {
      name: 'signIn',
      method: 'post',
      path: '/tokens',
      tag,
      summary: 'Sign in',
      description: 'An unknown name and a wrong password get the same answer.',
      credential: 'none',
      body: Credentials,
      answers: ISSUED,
      problems: ['invalid_credentials'],
    },
    async ({ req, res, body }, { service, floodBrake }) => {
      sendPrivate(res, 201, await floodBrake.run(service.signIn.signIn(body, clientOf(req))));
    },
  ),

  route(
    {
      name: 'issueToken',
      method: 'post',
      path: '/accounts/:username/tokens',
      tag,
      summary: 'Make a token for an account, as the admin',
      credential: 'adminToken',
      body: NewToken,
      answers: ISSUED,
      problems: ['not_permitted'],
    },
    async ({ req, res, body }, { service: { accounts } }) => {
      const account = await accounts.require(req.params.username);
      sendPrivate(res, 201, await accounts.issueToken(account, body));
    },
  ),

  route(
    {
      name: 'listTokens',
      method: 'get',
      path: '/account/tokens',
      tag,
      summary: 'List your tokens',
      credential: 'account',
      answers: { 200: json('Oldest first.', z.object({ tokens: z.array(TokenInfo) })) },
    },
    async ({ res, caller }, { service }) => {
      sendPrivate(res, 200, { tokens: await service.accounts.tokensOf(caller.identity) });
    },
  ),

  route(
    {
      name: 'revokeToken',
      method: 'delete',
      path: '/account/tokens/:tokenId',
      tag,
      summary: 'Revoke a token, or sign out',
      credential: 'account',
      answers: { 204: { description: 'It stops working on every server within 2 s.' } },
      problems: ['not_found'],
    },
    async ({ req, res, caller }, { service }) => {
      await service.accounts.revokeToken(caller.identity, req.params.tokenId);
      res.status(204).end();
    },
  ),
];
