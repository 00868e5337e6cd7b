import type { Route } from '../route';
import { ANALYSIS_ROUTES } from './analysis';
import { PLAYING_ROUTES } from './playing';
import { READING_ROUTES } from './reading';
import { SERVER_ROUTES } from './server';

export const ROUTES: readonly Route[] = [
  ...PLAYING_ROUTES,
  ...READING_ROUTES,
  ...ANALYSIS_ROUTES,
  ...SERVER_ROUTES,
];
