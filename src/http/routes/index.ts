import type { Route } from '../route';
import { PLAYING_ROUTES } from './playing';
import { READING_ROUTES } from './reading';
import { SERVER_ROUTES } from './server';

export const ROUTES: readonly Route[] = [...PLAYING_ROUTES, ...READING_ROUTES, ...SERVER_ROUTES];
