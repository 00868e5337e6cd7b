/** Finding puzzles and solving them. An account's token goes along, so that it counts what was solved. */
import type { operations } from '../generated/api';
import { requestWithKey } from './api-key';
import { client, isRefusal, NO_RETRY, request, RETRY_BRIEFLY } from './request';
import { bearer, session } from './session';
import type { Puzzle, PuzzleVerdict } from './types';

export type PuzzleFilters = NonNullable<operations['getNextPuzzle']['parameters']['query']>;

export const readPuzzle = (id: string, signal: AbortSignal): Promise<Puzzle> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/puzzles/{puzzleId}', { params: { path: { puzzleId: id } }, signal }),
  );

/** Null if there is none. */
export const readNextPuzzle = (query: PuzzleFilters, signal: AbortSignal): Promise<Puzzle | null> =>
  request(signal, RETRY_BRIEFLY, (signal) =>
    client.GET('/puzzles/next', { params: { query }, headers: bearer(session?.token), signal }),
  ).catch((error: unknown) => {
    if (isRefusal(error, 'puzzle_not_found')) return null;
    throw error;
  });

export async function readPuzzlesOf(id: string, signal: AbortSignal): Promise<Puzzle[]> {
  for (;;) {
    // The server itself waits before it answers that the work is still going on.
    const answer = await requestWithKey(signal, NO_RETRY, (signal, headers) =>
      client.GET('/games/{id}/puzzles', { params: { path: { id } }, headers, signal }),
    );
    if ('puzzles' in answer) return answer.puzzles;
  }
}

/** With no moves it gives up. */
export const sendAttempt = (
  id: string,
  moves: string[],
  signal: AbortSignal,
): Promise<PuzzleVerdict> =>
  request(signal, NO_RETRY, (signal) =>
    client.POST('/puzzles/{puzzleId}/attempts', {
      params: { path: { puzzleId: id } },
      body: { moves },
      headers: bearer(session?.token),
      signal,
    }),
  );
