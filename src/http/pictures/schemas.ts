import { z } from 'zod';
import { Count, QueryBoolean, wholeNumber } from '../values';

/** Browsers slow down a GIF whose frames are shorter than this. */
const LEAST_DELAY_MS = 20;

/**
 * Unknown parameters are ignored, as for every picture and page, because sites add tracking
 * parameters to shared links.
 */
export const PictureQuery = z.object({
  move: Count.optional().describe('Shows the position after this many moves.'),
});

export const SvgQuery = PictureQuery.extend({
  numbers: QueryBoolean.default(false).describe('Writes the move numbers on the stones.'),
});

export const GifQuery = z.object({
  delayMs: wholeNumber(LEAST_DELAY_MS, 10_000)
    .default(700)
    .describe('How long each position is shown. It is rounded to 10 ms.'),
});
