/** A tournament as a file: its cross table, or all its games. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Game } from '../../game/game';
import { type GameSummary, summarizeState, viewSummary } from '../../game/view';
import { type Collection, writeCollection } from '../../records/collection';
import { writeCrossTable } from '../../records/cross-table';
import type { Store } from '../../store/store';
import { labelGame } from '../../tournament/games';
import type { Tournament } from '../../tournament/tournament';
import { standingsOnce } from './shared-views';

export const TOURNAMENT_FORMATS = ['csv', 'sgf', 'rif'] as const;

async function* crossTable(tournament: Tournament): AsyncGenerator<string> {
  for (const line of writeCrossTable(tournament, standingsOnce(tournament))) {
    yield line;
    await nextTurn();
  }
}

export class TournamentExports {
  constructor(private readonly store: Store) {}

  export(tournament: Tournament, format: (typeof TOURNAMENT_FORMATS)[number]): Collection {
    const fileName = `gomoku-tournament-${tournament.id}.${format}`;
    if (format === 'csv')
      return { fileName, mediaType: 'text/csv', pieces: crossTable(tournament) };
    const collection = writeCollection(format, {
      summaries: () => this.summaries(tournament),
      games: () => this.games(tournament),
    });
    return { ...collection, fileName };
  }

  /** It bypasses the cache, where a large tournament would push the live games out. */
  private async *games(tournament: Tournament): AsyncGenerator<Game> {
    for (const [index, { boards }] of tournament.rounds.entries()) {
      for (const board of boards) {
        if (board.gameId === null) continue;
        const stored = await this.store.games.load(board.gameId);
        if (stored) yield labelGame(tournament, index + 1, board, stored.game);
        await nextTurn();
      }
    }
  }

  private async *summaries(tournament: Tournament): AsyncGenerator<GameSummary[]> {
    for await (const game of this.games(tournament))
      yield [viewSummary(game, summarizeState(game))];
  }
}
