import type { Request, Response } from 'express';
import type { z } from 'zod';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { accountRequired } from '../../service/games/seat-auth';
import type { ChangeRequest } from '../../service/studies/studies';
import { EMPTY_START } from '../../study/study';
import { sendPrivate } from '../accounts/send-private';
import type { CallerOf } from '../credentials';
import { matchedVersions } from '../games/play-schemas';
import { CachedHeaders } from '../games/query-schemas';
import { JSON_TYPE, sendWithEtag } from '../games/send-game';
import { type Call, json, route } from '../route';
import { MAX_NODE_BODY_BYTES } from './limits';
import {
  BranchQuery,
  ChangeHeaders,
  CreatedStudy,
  NewStudy,
  NodeEdit,
  NodeQuery,
  Study,
  StudyEdit,
  StudyListQuery,
  StudyNode,
  StudyPage,
} from './schemas';

const READ = { method: 'get', tag: 'Studies', credential: 'none', headers: CachedHeaders } as const;
const CHANGE = { tag: 'Studies', credential: 'studyToken', headers: ChangeHeaders } as const;
const CHANGE_PROBLEMS = ['not_permitted', 'version_conflict'] as const;
const POINT_PROBLEMS = ['out_of_bounds', 'occupied'] as const;
const UNCHANGED = { description: 'The study has not changed.', headers: ['ETag'] } as const;

type Versioned = { readonly version: number };

const etagOf = ({ version }: Versioned): string => `"${version}"`;

const sendRead = (req: Request, res: Response, body: Versioned): void =>
  sendWithEtag(req, res, etagOf(body), JSON_TYPE, () => JSON.stringify(body));

const sendChanged = (res: Response, status: number, body: Versioned): void =>
  sendPrivate(res.set('ETag', etagOf(body)), status, body);

const changeOf = ({
  req,
  headers,
  caller,
}: Call<
  unknown,
  unknown,
  z.infer<typeof ChangeHeaders>,
  CallerOf<'studyToken'>
>): ChangeRequest => ({
  id: req.params.id,
  editor: caller,
  ifMatch: matchedVersions(headers['if-match']),
});

export const STUDY_ROUTES = [
  route(
    {
      name: 'createStudy',
      method: 'post',
      path: '/studies',
      tag: 'Studies',
      summary: 'Create a study, empty or from a game',
      credential: 'creator',
      body: NewStudy,
      answers: { 201: json('The new study, with its token.', CreatedStudy, 'ETag', 'Location') },
      problems: ['game_not_found', ...POINT_PROBLEMS],
    },
    async ({ res, body, caller }, { service: { newStudies } }) => {
      const {
        gameId,
        rules = 'freestyle',
        size = STANDARD_SIZE,
        start = EMPTY_START,
        ...heading
      } = body;
      const study = await (gameId === undefined
        ? newStudies.create({ ...heading, rules, size, start }, caller)
        : newStudies.fromGame(gameId, heading, caller));
      sendChanged(res.set('Location', `/studies/${study.id}`), 201, study);
    },
  ),

  route(
    {
      name: 'listStudies',
      method: 'get',
      path: '/studies',
      tag: 'Studies',
      summary: 'List the public studies, or your own, newest first',
      credential: 'accountOptional',
      query: StudyListQuery,
      answers: { 200: json('One page.', StudyPage) },
    },
    async ({ res, query: { mine, ...page }, caller: { account } }, { service }) => {
      if (mine && account === undefined) throw accountRequired('mine=true');
      sendPrivate(
        res,
        200,
        await service.studies.list({ ...page, owner: mine ? account : undefined }),
      );
    },
  ),

  route(
    {
      ...READ,
      name: 'getStudy',
      path: '/studies/:id',
      summary: 'Read a study, without its nodes',
      answers: { 200: json('The study.', Study, 'ETag'), 304: UNCHANGED },
    },
    async ({ req, res }, { service }) =>
      sendRead(req, res, await service.studies.study(req.params.id)),
  ),

  route(
    {
      ...CHANGE,
      name: 'editStudy',
      method: 'patch',
      path: '/studies/:id',
      summary: "Change a study's title or visibility",
      body: StudyEdit,
      answers: { 200: json('The study.', Study, 'ETag') },
      problems: CHANGE_PROBLEMS,
    },
    async (call, { service }) =>
      sendChanged(call.res, 200, await service.studies.edit(changeOf(call), call.body)),
  ),

  route(
    {
      ...CHANGE,
      name: 'deleteStudy',
      method: 'delete',
      path: '/studies/:id',
      summary: 'Delete a study for good',
      answers: { 204: { description: 'The study is gone.' } },
      problems: CHANGE_PROBLEMS,
    },
    async (call, { service }) => {
      await service.studies.remove(changeOf(call));
      call.res.status(204).end();
    },
  ),

  route(
    {
      ...READ,
      name: 'getStudyNode',
      path: '/studies/:id/node',
      summary: 'Read a node: its position, notes and children',
      query: NodeQuery,
      answers: { 200: json('The node.', StudyNode, 'ETag'), 304: UNCHANGED },
      problems: ['node_not_found', ...POINT_PROBLEMS],
    },
    async ({ req, res, query }, { service }) =>
      sendRead(req, res, await service.studies.node(req.params.id, query.moves)),
  ),

  route(
    {
      ...CHANGE,
      name: 'putStudyNode',
      method: 'put',
      path: '/studies/:id/node',
      summary: 'Add a line, write notes on its last node, or make that the main line',
      description:
        'The nodes on the way are made where they are missing. Any empty point may be played.',
      query: NodeQuery,
      body: NodeEdit,
      bodyLimit: MAX_NODE_BODY_BYTES,
      answers: { 200: json('The node.', StudyNode, 'ETag') },
      problems: [...CHANGE_PROBLEMS, 'action_not_allowed', ...POINT_PROBLEMS],
    },
    async (call, { service }) => {
      const node = await service.studies.putNode(changeOf(call), call.query.moves, call.body);
      sendChanged(call.res, 200, node);
    },
  ),

  route(
    {
      ...CHANGE,
      name: 'deleteStudyNode',
      method: 'delete',
      path: '/studies/:id/node',
      summary: 'Delete a node with all below it',
      query: BranchQuery,
      answers: { 204: { description: 'The branch is gone.', headers: ['ETag'] } },
      problems: [...CHANGE_PROBLEMS, 'node_not_found', ...POINT_PROBLEMS],
    },
    async (call, { service }) => {
      const study = await service.studies.removeNode(changeOf(call), call.query.moves);
      call.res.set('ETag', etagOf(study)).status(204).end();
    },
  ),
];
