/** What the referee, the engine and the explorer say of a position. */
import type { components, paths } from '../generated/api';
import { requestWithKey } from './api-key';
import { client, request, RETRY_BRIEFLY } from './request';
import { bearer, session } from './session';
import type { GamePage, Rules } from './types';

type Schemas = components['schemas'];
type Explorer = paths['/explorer']['get'];

export type Analysis = Schemas['Analysis'];
export type JudgedPosition = Schemas['JudgedPosition'];
export type Exploration = Explorer['responses'][200]['content']['application/json'];
export type ExplorerQuery = NonNullable<Explorer['parameters']['query']>;

export interface BoardSettings {
  readonly rules: Rules;
  readonly size: number;
}

export const judgePosition = (
  { rules, size }: BoardSettings,
  moves: readonly string[],
  signal: AbortSignal,
): Promise<JudgedPosition> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.POST('/position', { body: { rules, size, moves: [...moves] }, signal }),
  );

/** It has no time limit, since a search may wait for a free thread. */
export const analyse = (body: Schemas['AnalysisRequest'], signal: AbortSignal): Promise<Analysis> =>
  requestWithKey(signal, { pausesMs: RETRY_BRIEFLY.pausesMs }, (signal, headers) =>
    client.POST('/analysis', { body, headers, signal }),
  );

const headersFor = ({ mine }: ExplorerQuery): Record<string, string> =>
  bearer(mine ? session?.token : undefined);

export const explore = (query: ExplorerQuery, signal: AbortSignal): Promise<Exploration> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/explorer', { params: { query }, headers: headersFor(query), signal }),
  );

export const listExplorerGames = (
  query: ExplorerQuery & { readonly cursor?: string; readonly limit: number },
  signal: AbortSignal,
): Promise<GamePage> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/explorer/games', { params: { query }, headers: headersFor(query), signal }),
  );
