/** The games of a tournament's boards. */
import { orThrow } from '../errors/refusal';
import type { Game } from '../game/game';
import { PROTOCOLS } from '../game/openings/protocols';
import { canSwap } from '../game/openings/steps';
import { type BySeat, bySeat, SEATS } from '../game/seat';
import { ANONYMOUS, BASE_SETTINGS } from '../game/settings';
import { startGame } from '../game/start';
import { type Pair, winnerOf } from '../pairing/results';
import { entrantWithId } from './entrants';
import type { Board, Entrant, Tournament } from './tournament';

const entrantsOn = (tournament: Tournament, board: Pair): BySeat<Entrant> =>
  bySeat((seat) => entrantWithId(tournament, board[seat]));

/** The new games of the latest round, for the boards that have an id for one. */
export function gamesOfLatestRound(tournament: Tournament, now: number): Game[] {
  const { id, settings, rounds } = tournament;
  const shared = {
    ...BASE_SETTINGS,
    ...settings.game,
    access: 'tokens',
    visibility: settings.visibility,
    info: { ...BASE_SETTINGS.info, event: settings.name, round: String(rounds.length) },
    tournament: id,
  } as const;
  return (rounds.at(-1)?.boards ?? []).flatMap((board) => {
    if (board.gameId === null) return [];
    const entrants = entrantsOn(tournament, board);
    const players = bySeat((seat) => {
      const { name, account } = entrants[seat];
      return { ...ANONYMOUS, name: account ?? name, account };
    });
    return orThrow(startGame(board.gameId, { ...shared, players }, [], now));
  });
}

/** Who plays a game that this tournament made. Null if its round was taken back. */
export function entrantsOfGame(tournament: Tournament, game: Game): BySeat<Entrant> | null {
  const round = tournament.rounds.at(Number(game.settings.info.round) - 1);
  const board = round?.boards.find(({ gameId }) => gameId === game.id);
  return board ? entrantsOn(tournament, board) : null;
}

/** A board's game as the tournament's export has it, with the names as they are spelt now. */
export function labelGame(tournament: Tournament, round: number, board: Board, game: Game): Game {
  const entrants = entrantsOn(tournament, board);
  const keepsNames = game.settings.source !== null && !takesEntrantsNames(tournament, board, game);
  const players = keepsNames
    ? game.players
    : bySeat((seat) => ({ ...game.players[seat], name: entrants[seat].name }));
  const info = { ...game.settings.info, event: tournament.settings.name, round: String(round) };
  return { ...game, players, settings: { ...game.settings, players, info } };
}

/**
 * An attached record may not say whether the players swapped. So it gets the entrants' names only if it
 * has none, and its winner or an opening without a swap shows that its seats are the board's.
 */
function takesEntrantsNames({ settings }: Tournament, board: Board, record: Game): boolean {
  if (SEATS.some((seat) => record.players[seat].name)) return false;
  const [onBoard, inRecord] = [board.result && winnerOf(board.result), record.result?.player];
  return onBoard && inRecord
    ? onBoard === inRecord
    : !canSwap(PROTOCOLS[settings.game.opening].steps);
}
