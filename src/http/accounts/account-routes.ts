/** Making, reading and deleting accounts, and their passwords. */
import { clientOf } from '../middleware/rate-limit';
import { json, route } from '../route';
import { Account, NewAccount, PasswordChange, PasswordReset, SignedIn } from './schemas';
import { sendPrivate } from './send-private';

const tag = 'Accounts';
const DELETION = {
  description:
    'Its unfinished games are aborted where that is allowed, and otherwise resigned. Finished games stay, and the name is never given out again.',
  answers: { 204: { description: 'The account is gone.' } },
};

export const ACCOUNT_ROUTES = [
  route(
    {
      name: 'createAccount',
      method: 'post',
      path: '/accounts',
      tag,
      summary: "Sign up, or vouch for a site's user",
      credential: 'signUp',
      body: NewAccount,
      answers: {
        201: json('The new account, and a token for it.', SignedIn),
        200: json('The account that has this `externalId` already, and a new token.', SignedIn),
      },
      problems: ['not_permitted', 'username_taken'],
    },
    async ({ req, res, body, caller: { refusalUnlessAdmin } }, { service, floodBrake }) => {
      const { password, externalId = '' } = body;
      if (password !== undefined) {
        const isAdmin = !refusalUnlessAdmin;
        const signingUp = service.signIn.signUp({ ...body, password }, clientOf(req), isAdmin);
        return sendPrivate(res, 201, await floodBrake.run(signingUp));
      }
      if (refusalUnlessAdmin) throw refusalUnlessAdmin;
      const { isNew, ...signedIn } = await service.accounts.vouch({ ...body, externalId });
      sendPrivate(res, isNew ? 201 : 200, signedIn);
    },
  ),

  route(
    {
      name: 'getOwnAccount',
      method: 'get',
      path: '/account',
      tag,
      summary: 'Read your account',
      credential: 'account',
      answers: { 200: json('The account.', Account) },
      problems: ['account_not_found'],
    },
    async ({ res, caller }, { service: { accounts } }) => {
      sendPrivate(res, 200, await accounts.view(await accounts.require(caller.identity.username)));
    },
  ),

  route(
    {
      name: 'getAccount',
      method: 'get',
      path: '/accounts/:username',
      tag,
      summary: "Read anyone's account",
      credential: 'adminTokenOptional',
      answers: { 200: json('The account.', Account) },
    },
    async ({ req, res, caller }, { service: { accounts } }) => {
      sendPrivate(
        res,
        200,
        await accounts.view(await accounts.require(req.params.username), caller),
      );
    },
  ),

  route(
    {
      name: 'changePassword',
      method: 'put',
      path: '/account/password',
      tag,
      summary: 'Change your password',
      credential: 'account',
      body: PasswordChange,
      answers: { 204: { description: 'It is changed, and your other tokens are revoked.' } },
      problems: ['invalid_credentials'],
    },
    async ({ req, res, body, caller }, { service, floodBrake }) => {
      await floodBrake.run(service.signIn.changePassword(caller.identity, body, clientOf(req)));
      res.status(204).end();
    },
  ),

  route(
    {
      name: 'resetPassword',
      method: 'put',
      path: '/accounts/:username/password',
      tag,
      summary: "Set an account's password, as the admin",
      credential: 'adminToken',
      body: PasswordReset,
      answers: { 204: { description: "It is set, and all the account's tokens are revoked." } },
      problems: ['not_permitted'],
    },
    async ({ req, res, body }, { service }) => {
      await service.signIn.resetPassword(req.params.username, body.password, clientOf(req));
      res.status(204).end();
    },
  ),

  route(
    {
      ...DELETION,
      name: 'deleteOwnAccount',
      method: 'delete',
      path: '/account',
      tag,
      summary: 'Delete your account',
      credential: 'account',
      problems: ['account_not_found'],
    },
    async ({ res, caller }, { service }) => {
      await service.deletions.remove(caller.identity.username);
      res.status(204).end();
    },
  ),

  route(
    {
      ...DELETION,
      name: 'deleteAccount',
      method: 'delete',
      path: '/accounts/:username',
      tag,
      summary: 'Delete an account, as the admin',
      credential: 'adminToken',
      problems: ['not_permitted'],
    },
    async ({ req, res }, { service }) => {
      const { username } = await service.accounts.require(req.params.username);
      await service.deletions.remove(username);
      res.status(204).end();
    },
  ),
];
