/** Never run. Each line is something that a user of the exported types writes, and must compile. */
import type { components, operations, paths } from 'gomoku-server';
import createClient from 'openapi-fetch';

type Game = components['schemas']['Game'];
const api = createClient<paths>();
const key = crypto.randomUUID();

const { data, error } = await api.POST('/games', {
  params: { header: { 'Idempotency-Key': key } },
  body: { rules: 'renju' },
});
if (!data) throw new Error(`${error.code} ${error.kind} ${error.point} ${error.limit}`);
const path = { id: data.id };
export const token: string | undefined = data.tokens?.player1;
// @ts-expect-error A misspelt field is still an error.
export const misspelt = data.bord;

const moved = await api.POST('/games/{id}/moves', {
  params: { path, header: { 'Idempotency-Key': key, 'If-Match': '"0"' } },
  body: { move: 'h8' },
});
const acted = await api.POST('/games/{id}/actions', {
  params: { path, header: { 'idempotency-key': key, 'if-match': '"1"' } },
  body: { type: 'resign', player: 'black' },
});
const joined = await api.POST('/games/{id}/join', { params: { path } });
const read = await api.GET('/games/{id}', { params: { path, header: { 'If-None-Match': '"1"' } } });
export const games: (Game | undefined)[] = [moved.data, acted.data, joined.data, read.data];
export const docs: string | undefined = (await api.GET('/')).data?.links.docs;
await api.GET('/games/{id}/events', { params: { path, header: { 'Last-Event-ID': 1 } } });

// Code that was written when a game was typed as `Game | string`.
const { data: game } = read;
if (typeof game === 'string') throw new Error(game);
const jsonOnly = createClient<paths, 'application/json'>();
export const version = (await jsonOnly.GET('/games/{id}', { params: { path } })).data?.version;

const textOnly = createClient<paths, 'text/plain'>();
export const boards: (string | undefined)[] = [
  (await api.GET('/games/{id}', { params: { path }, parseAs: 'text' })).data,
  (await textOnly.GET('/games/{id}', { params: { path } })).data,
];
type Content = operations['getGame']['responses'][200]['content'];
export const text: Content['text/plain'] = 'a board';
export const json: Content['application/json'] = data;

await api.POST('/games/import', { body: 'h8 i9', bodySerializer: (body) => new Blob([body]) });
