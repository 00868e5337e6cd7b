import { json, route } from '../route';
import { Analysis, AnalysisRequest, Hint, HintQuery } from './schemas';

const ANALYSIS = {
  tag: 'Analysis',
  credential: 'apiKey',
} as const;

export const ANALYSIS_ROUTES = [
  route(
    {
      ...ANALYSIS,
      name: 'analyse',
      method: 'post',
      path: '/analysis',
      summary: 'Analyse a position',
      description: 'Hanging up cancels the search.',
      body: AnalysisRequest,
      answers: { 200: json('The best lines found.', Analysis) },
      problems: ['game_over', 'action_not_allowed', 'out_of_bounds', 'occupied', 'forbidden_move'],
    },
    async ({ res, body }, { service, openResponses }) => {
      const { rules, size, timeMs, lines, moves = [], black = [], white = [], toMove } = body;
      const position = toMove ? { black, white, toMove } : moves;
      res.json(
        await service.analyses.analyse(
          { rules, size, position },
          { timeMs, lines },
          openResponses.track(res),
        ),
      );
    },
  ),

  route(
    {
      ...ANALYSIS,
      name: 'getHint',
      method: 'get',
      path: '/games/:id/hint',
      summary: "Analyse a game's position, and advise on the next step",
      query: HintQuery,
      answers: { 200: json('The best lines found, and the advice.', Hint) },
      problems: ['game_over', 'not_permitted', 'not_found'],
    },
    async ({ req, res, query }, { service, openResponses }) => {
      const game = await service.queries.game(req.params.id);
      const { move, ...effort } = query;
      res.json(await service.analyses.hint(game, move, effort, openResponses.track(res)));
    },
  ),
];
