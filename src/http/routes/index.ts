import type { Route } from '../route';
import { ANALYSIS_ROUTES } from './analysis';
import { PLAYING_ROUTES } from './playing';
import { READING_ROUTES } from './reading';
import { RECORD_ROUTES } from './records';
import { REVIEW_ROUTES } from './review';
import { SERVER_ROUTES } from './server';
import { STREAM_ROUTES } from './streams';

export const ROUTES: readonly Route[] = [
  ...RECORD_ROUTES,
  ...STREAM_ROUTES,
  ...PLAYING_ROUTES,
  ...READING_ROUTES,
  ...ANALYSIS_ROUTES,
  ...REVIEW_ROUTES,
  ...SERVER_ROUTES,
];
