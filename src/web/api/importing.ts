/** Sends a record file, waiting for as long as the server asks. */
import { pause } from '../timers';
import { requestWithKey } from './api-key';
import { client, type RetryPolicy } from './request';
import type { DryRunReport, GameSummary, ImportReport, Rules } from './types';

/** What is left out is the server's to decide. `rules` is for a file that does not state its own. */
export interface ImportChoices {
  readonly rules?: Rules;
  readonly visibility?: GameSummary['visibility'];
  readonly encoding?: string;
}

/** There is no time limit, because a large file can take minutes to send and to read. */
const THROUGH_A_BLIP: RetryPolicy = { pausesMs: [500, 1500, 3000] };
const BUSY_STATUSES = [429, 503];
/** For a proxy's answer, which may have no `Retry-After`. */
const USUAL_WAIT_SECONDS = 2;

/** Sending a file again is safe, since the server stores no game twice. */
export const importFile = (
  bytes: ArrayBuffer,
  choices: ImportChoices,
  onBusy: () => void,
  signal: AbortSignal,
): Promise<ImportReport> => upload(bytes, choices, onBusy, signal);

/** Says what importing the file would do, and stores nothing. */
export const previewImport = (
  bytes: ArrayBuffer,
  choices: ImportChoices,
  onBusy: () => void,
  signal: AbortSignal,
): Promise<DryRunReport> => upload(bytes, { ...choices, dryRun: true }, onBusy, signal);

const upload = (
  bytes: ArrayBuffer,
  query: ImportChoices & { readonly dryRun?: true },
  onBusy: () => void,
  signal: AbortSignal,
): Promise<ImportReport> =>
  requestWithKey(signal, THROUGH_A_BLIP, async (signal, headers) => {
    for (;;) {
      const reply = await client.POST('/games/import', {
        params: { query },
        headers: { ...headers, 'Content-Type': 'application/octet-stream' },
        // The bytes go as they are, since the server works out their encoding.
        body: '',
        bodySerializer: () => bytes,
        signal,
      });
      if (!BUSY_STATUSES.includes(reply.response.status)) return reply;
      onBusy();
      const seconds = Number(reply.response.headers.get('Retry-After')) || USUAL_WAIT_SECONDS;
      await pause(seconds * 1000, signal);
    }
  });
