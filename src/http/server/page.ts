/** Serves the built files of the web page. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { type RequestHandler } from 'express';
import { Refusal } from '../../errors/refusal';

/** The same folder whether this file runs from `src` or from `dist`. */
const FOLDER = join(__dirname, '../../../dist/web');

/**
 * This is stricter than the policy in the HTML, which must let a page that is hosted elsewhere call
 * the API.
 */
export const PAGE_POLICY = `default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

export const readPage = (): Promise<string> =>
  readFile(join(FOLDER, 'index.html'), 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    throw new Refusal('unavailable', 'The page has not been built. Run `npm run build`.', {
      kind: 'page_not_built',
    });
  });

export const pageAssets = (): RequestHandler =>
  express.static(join(FOLDER, 'assets'), {
    index: false,
    redirect: false,
    // A worker obeys the policy that came with its own script, and the page's worker must reach the API.
    setHeaders: (res) => res.setHeader('Content-Security-Policy', PAGE_POLICY),
  });
