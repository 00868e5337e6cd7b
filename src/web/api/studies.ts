/** The calls for studies. */
import type { components, paths } from '../generated/api';
import { NEVER_ABORTED } from '../timers';
import { requestWithKey } from './api-key';
import { client, isRefusal, NO_RETRY, request, RETRY_BRIEFLY } from './request';
import { bearer, session } from './session';
import { forgetStudy, keepStudies, studyToken } from './study-tokens';

type Json<Message> = Message extends { content: { 'application/json': infer Body } } ? Body : never;
type Import = paths['/studies/import']['post'];

export type Study = components['schemas']['Study'];
export type StudyNode = components['schemas']['StudyNode'];
export type Label = StudyNode['labels'][number];
export type NewStudy = Json<paths['/studies']['post']['requestBody']>;
export type StudyChange = Json<paths['/studies/{id}']['patch']['requestBody']>;
export type NodeChange = Json<paths['/studies/{id}/node']['put']['requestBody']>;
export type StudyPage = Json<paths['/studies']['get']['responses'][200]>;
export type StudyImportChoices = NonNullable<Import['parameters']['query']>;
export type ImportedStudy = Json<Import['responses'][201]>['studies'][number];

/** Undefined for a visitor who may only read. */
export const editToken = ({ id, owner }: Study): string | undefined =>
  session && owner === session.username ? session.token : studyToken(id);

const nodeParams = (id: string, moves: readonly string[]) =>
  ({ path: { id }, query: { moves: moves.join(',') } }) as const;

const editHeaders = (study: Study, version?: number): Record<string, string> => ({
  ...bearer(editToken(study)),
  ...(version !== undefined && { 'If-Match': `"${version}"` }),
});

export const readStudy = (id: string, signal: AbortSignal): Promise<Study> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/studies/{id}', { params: { path: { id } }, signal }),
  );

export const listStudies = (
  query: { readonly mine?: true; readonly cursor?: string },
  signal: AbortSignal,
): Promise<StudyPage> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/studies', {
      params: { query },
      headers: bearer(query.mine && session?.token),
      signal,
    }),
  );

/** Null if the study does not have these moves. */
export const readNode = (
  id: string,
  moves: readonly string[],
  signal: AbortSignal,
): Promise<StudyNode | null> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/studies/{id}/node', { params: nodeParams(id, moves), signal }),
  ).catch((error: unknown) => {
    if (isRefusal(error, 'node_not_found')) return null;
    throw error;
  });

/** A token is given only once, so the answer is awaited even if the visitor leaves the screen. */
export async function createStudy(body: NewStudy, signal: AbortSignal): Promise<Study> {
  const study = await requestWithKey(signal, NO_RETRY, (_, headers) =>
    client.POST('/studies', { body, headers }),
  );
  // An account's studies are the server's to remember, so they leave this browser with it.
  if (!study.owner) keepStudies([study]);
  return study;
}

export async function importStudies(
  file: Blob,
  query: StudyImportChoices,
): Promise<ImportedStudy[]> {
  const isGuest = !session;
  const { studies } = await requestWithKey(NEVER_ABORTED, NO_RETRY, (_, headers) =>
    client.POST('/studies/import', {
      params: { query },
      headers: { ...headers, 'Content-Type': 'application/octet-stream' },
      body: '',
      bodySerializer: () => file,
    }),
  );
  if (isGuest) keepStudies(studies);
  return studies;
}

export const changeStudy = (study: Study, body: StudyChange, signal: AbortSignal): Promise<Study> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.PATCH('/studies/{id}', {
      params: { path: { id: study.id } },
      headers: editHeaders(study),
      body,
      signal,
    }),
  );

/** With `version`, it is refused if the study has changed since. */
export const changeNode = (
  study: Study,
  moves: readonly string[],
  body: NodeChange,
  signal: AbortSignal,
  version?: number,
): Promise<StudyNode> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.PUT('/studies/{id}/node', {
      params: nodeParams(study.id, moves),
      headers: editHeaders(study, version),
      body,
      signal,
    }),
  );

export const deleteNode = (
  study: Study,
  moves: readonly string[],
  version: number,
  signal: AbortSignal,
): Promise<unknown> =>
  request(signal, NO_RETRY, (signal) =>
    client.DELETE('/studies/{id}/node', {
      params: nodeParams(study.id, moves),
      headers: editHeaders(study, version),
      signal,
    }),
  );

export async function deleteStudy(study: Study, signal: AbortSignal): Promise<void> {
  const params = { path: { id: study.id } };
  await request(signal, NO_RETRY, (signal) =>
    client.DELETE('/studies/{id}', { params, headers: editHeaders(study), signal }),
  );
  forgetStudy(study.id);
}

export const exportStudy = (
  id: string,
  format: 'sgf' | 'lib',
  signal: AbortSignal,
): Promise<Blob> =>
  request(signal, NO_RETRY, (signal) =>
    client.GET('/studies/{id}/export', {
      params: { path: { id }, query: { format } },
      parseAs: 'blob',
      signal,
    }),
  );
