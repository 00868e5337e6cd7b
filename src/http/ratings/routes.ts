import { json, route } from '../route';
import { GameRatings, HistoryQuery, Leaderboard, LeaderboardQuery, RatingHistory } from './schemas';

const READ = { method: 'get', tag: 'Ratings', credential: 'none' } as const;

export const RATING_ROUTES = [
  route(
    {
      ...READ,
      name: 'getGameRatings',
      path: '/games/:id/ratings',
      summary: "Read what a game did to its players' ratings",
      description: 'It waits until the game has been counted.',
      answers: { 200: json('Both are null if the game does not count.', GameRatings) },
      problems: ['game_not_finished'],
    },
    async ({ req, res }, { service }) => {
      res.json(await service.ratings.ofGame(await service.queries.game(req.params.id)));
    },
  ),

  route(
    {
      ...READ,
      name: 'getRatingHistory',
      path: '/accounts/:username/ratings',
      summary: "Read an account's rating after each game, newest first",
      query: HistoryQuery,
      answers: { 200: json('One page.', RatingHistory) },
    },
    async ({ req, res, query }, { service }) => {
      const { username } = await service.accounts.require(req.params.username);
      res.json(await service.ratings.history(username, query));
    },
  ),

  route(
    {
      ...READ,
      name: 'getLeaderboard',
      path: '/leaderboard',
      summary: 'List the accounts by rating, best first',
      query: LeaderboardQuery,
      answers: { 200: json('One page.', Leaderboard) },
    },
    async ({ res, query }, { service }) => {
      res.json(await service.ratings.leaderboard(query));
    },
  ),
];
