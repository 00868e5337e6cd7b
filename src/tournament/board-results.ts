/** How a board gets its result: from its game, or from the arbiter, who outranks the game. */
import { notAllowed, Refusal } from '../errors/refusal';
import { isForfeit } from '../game/forfeit';
import type { Game } from '../game/game';
import { SEATS } from '../game/seat';
import { type BoardResult, resultFor } from '../pairing/results';
import {
  type Board,
  boardNumbered,
  openBoardsOf,
  restartWait,
  roundNumbered,
  type Tournament,
} from './tournament';

/** All that is needed to score a game, which may have been deleted by then. */
export interface GameScore {
  readonly tournament: string;
  readonly gameId: string;
  readonly result: BoardResult;
  readonly isEntered: boolean;
}

/** Null unless the game is a tournament's, and is over. */
export function gameScoreOf(game: Game): GameScore | null {
  const { tournament } = game.settings;
  if (tournament === null || !game.result) return null;
  return {
    tournament,
    gameId: game.id,
    result: resultFor(game.result.player, { isForfeit: isForfeit(game) }),
    isEntered: game.result.reason === 'arbiter',
  };
}

/** Only a board without a result takes its game's, so scoring a game again changes nothing. */
export function scoreGames(
  tournament: Tournament,
  scores: readonly GameScore[],
  now: number,
): Tournament {
  const byGame = new Map<string | null, GameScore>(scores.map((score) => [score.gameId, score]));
  return changeBoards(tournament, tournament.rounds.length, now, (board) => {
    const score = board.result === null && byGame.get(board.gameId);
    return score ? { ...board, result: score.result, isEntered: score.isEntered } : board;
  });
}

export interface BoardPlace {
  readonly round: number;
  readonly board: number;
}

export interface ResultEntry {
  /** Null clears it. */
  readonly result?: BoardResult | null;
  /** An entrant's id, in place of `result`. */
  readonly winner?: string;
  /** An imported record to attach. Null detaches it. */
  readonly gameId?: string | null;
}

export const boardAt = (tournament: Tournament, { round, board }: BoardPlace): Board =>
  boardNumbered(roundNumbered(tournament, round), board);

export function enterResult(
  tournament: Tournament,
  place: BoardPlace,
  entry: ResultEntry,
  now: number,
): Tournament {
  const board = boardAt(tournament, place);
  const isOnline = tournament.settings.venue === 'online';
  if (isOnline && entry.gameId !== undefined && entry.gameId !== board.gameId)
    throw Refusal.ofField('gameId', 'only a tournament with the venue board takes a record');
  if (entry.result === null && (isOnline || place.round < tournament.rounds.length)) {
    const detail =
      'A result can be cleared only over the board, in the latest round. Correct it instead.';
    throw notAllowed('result_needed', detail);
  }
  const { gameId = board.gameId, winner } = entry;
  const result = winner === undefined ? entry.result : winOf(board, winner);
  const entered =
    result === undefined
      ? { ...board, gameId }
      : { ...board, gameId, result, isEntered: result !== null };
  return changeBoards(tournament, place.round, now, (other) => (other === board ? entered : other));
}

function winOf(board: Board, winner: string): BoardResult {
  const seat = SEATS.find((seat) => board[seat] === winner);
  if (seat) return resultFor(seat, { isForfeit: false });
  throw Refusal.ofField('winner', 'expected the id of one of the two entrants on this board');
}

/** Gives the same tournament if no board changes. A changed result starts the wait for the next round anew. */
function changeBoards(
  tournament: Tournament,
  number: number,
  now: number,
  change: (board: Board) => Board,
): Tournament {
  const round = tournament.rounds.at(number - 1);
  if (!round) return tournament;
  const boards = round.boards.map(change);
  const differIn = (field: keyof Board): boolean =>
    boards.some((board, index) => board[field] !== round.boards[index][field]);
  const changed = {
    ...tournament,
    rounds: tournament.rounds.with(number - 1, { ...round, boards }),
  };
  if (differIn('result')) return isLeftToArbiter(tournament) ? changed : restartWait(changed, now);
  return differIn('gameId') || differIn('isEntered') ? changed : tournament;
}

/** The round is complete and the server is not waiting to pair the next, as after a take-back. */
const isLeftToArbiter = (tournament: Tournament): boolean =>
  openBoardsOf(tournament).length === 0 && tournament.nextRoundAt === null;
