import { sendPrivate } from '../accounts/send-private';
import { NOT_YET, readyReview, REVIEW } from '../analysis/review-routes';
import { json, route } from '../route';
import { NextPuzzleQuery, Puzzle, PuzzleAttempt, PuzzleList, PuzzleVerdict } from './schemas';

export const PUZZLE_ROUTES = [
  route(
    {
      ...REVIEW,
      name: 'listGamePuzzles',
      path: '/games/:id/puzzles',
      summary: "List a finished game's puzzles",
      description: 'They are found with its review, which this starts if there is none.',
      answers: { 200: json('The puzzles, in the order of the game.', PuzzleList), ...NOT_YET },
    },
    async (call, context) => {
      const state = await readyReview(call, context);
      if (!state) return;
      const puzzles = await context.service.puzzles.ofGame(state.game.id, state.puzzles);
      call.res.json({ puzzles });
    },
  ),

  route(
    {
      name: 'getNextPuzzle',
      method: 'get',
      path: '/puzzles/next',
      tag: 'Analysis',
      credential: 'accountOptional',
      summary: 'Draw a puzzle at random',
      description:
        'It comes from a listed game that has a review. An account is never given one that it has solved.',
      query: NextPuzzleQuery,
      answers: { 200: json('A puzzle.', Puzzle) },
      problems: ['puzzle_not_found'],
    },
    async ({ res, query, caller }, { service }) => {
      sendPrivate(res, 200, await service.puzzles.next(query, caller.account));
    },
  ),

  route(
    {
      name: 'getPuzzle',
      method: 'get',
      path: '/puzzles/:puzzleId',
      tag: 'Analysis',
      credential: 'none',
      summary: 'Read a puzzle',
      answers: { 200: json('The puzzle, without its solution.', Puzzle) },
      problems: ['puzzle_not_found'],
    },
    async ({ req, res }, { service }) => {
      res.json(await service.puzzles.get(req.params.puzzleId));
    },
  ),

  route(
    {
      name: 'attemptPuzzle',
      method: 'post',
      path: '/puzzles/:puzzleId/attempts',
      tag: 'Analysis',
      credential: 'accountOptional',
      summary: 'Try a move in a puzzle, or give up',
      description:
        "Send the whole line each time. Every move that keeps a provable win is accepted. With an account's token, a solved puzzle is remembered.",
      body: PuzzleAttempt,
      answers: { 200: json('The verdict.', PuzzleVerdict) },
      problems: ['puzzle_not_found', 'game_over', 'out_of_bounds', 'occupied', 'forbidden_move'],
    },
    async ({ req, res, body, caller }, { service, openResponses }) => {
      const signal = openResponses.track(res);
      res.json(
        await service.puzzles.attempt(req.params.puzzleId, body.moves, caller.account, signal),
      );
    },
  ),
];
