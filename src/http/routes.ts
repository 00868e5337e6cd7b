import type { Route } from './route';
import { ACCOUNT_ROUTES } from './accounts/account-routes';
import { OWN_GAMES_ROUTES } from './accounts/own-games-routes';
import { TOKEN_ROUTES } from './accounts/token-routes';
import { EXPLORER_ROUTES } from './explorer/routes';
import { OPPONENT_ROUTES } from './games/opponent-routes';
import { PUZZLE_ROUTES } from './puzzles/routes';
import { RATING_ROUTES } from './ratings/routes';
import { ANALYSIS_ROUTES } from './analysis/analysis-routes';
import { PLAYING_ROUTES } from './games/play-routes';
import { READING_ROUTES } from './games/read-routes';
import { PICTURE_ROUTES } from './pictures/routes';
import { ARCHIVE_ROUTES } from './archive/routes';
import { POSITION_ROUTES } from './analysis/position-routes';
import { REVIEW_ROUTES } from './analysis/review-routes';
import { SERVER_ROUTES } from './server/routes';
import { STUDY_FILE_ROUTES } from './studies/file-routes';
import { STUDY_ROUTES } from './studies/routes';
import { STREAM_ROUTES } from './games/stream-routes';
import { ENTRANT_ROUTES } from './tournaments/entrant-routes';
import { ROUND_ROUTES } from './tournaments/round-routes';
import { TABLE_ROUTES } from './tournaments/table-routes';
import { TOURNAMENT_ROUTES } from './tournaments/tournament-routes';

export const ROUTES: readonly Route[] = [
  ...ARCHIVE_ROUTES,
  ...STREAM_ROUTES,
  ...PLAYING_ROUTES,
  ...READING_ROUTES,
  ...PICTURE_ROUTES,
  ...OPPONENT_ROUTES,
  ...ACCOUNT_ROUTES,
  ...TOKEN_ROUTES,
  ...OWN_GAMES_ROUTES,
  ...RATING_ROUTES,
  ...STUDY_FILE_ROUTES,
  ...STUDY_ROUTES,
  ...TOURNAMENT_ROUTES,
  ...ENTRANT_ROUTES,
  ...ROUND_ROUTES,
  ...TABLE_ROUTES,
  ...EXPLORER_ROUTES,
  ...ANALYSIS_ROUTES,
  ...POSITION_ROUTES,
  ...REVIEW_ROUTES,
  ...PUZZLE_ROUTES,
  ...SERVER_ROUTES,
];
