import type { Route } from './route';
import { ANALYSIS_ROUTES } from './analysis/analysis-routes';
import { PLAYING_ROUTES } from './games/play-routes';
import { READING_ROUTES } from './games/read-routes';
import { ARCHIVE_ROUTES } from './archive/routes';
import { REVIEW_ROUTES } from './analysis/review-routes';
import { SERVER_ROUTES } from './server/routes';
import { STREAM_ROUTES } from './games/stream-routes';

export const ROUTES: readonly Route[] = [
  ...ARCHIVE_ROUTES,
  ...STREAM_ROUTES,
  ...PLAYING_ROUTES,
  ...READING_ROUTES,
  ...ANALYSIS_ROUTES,
  ...REVIEW_ROUTES,
  ...SERVER_ROUTES,
];
