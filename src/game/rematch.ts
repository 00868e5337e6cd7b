import { Refusal, notAllowed } from '../errors/refusal';
import { type Game, reservedSeat, vacantSeat, versionOf } from './game';
import { bySeat, otherSeat, type Seat } from './seat';
import { startGame } from './start';
import { viewEvents } from './view';

/** How long a challenge or a rematch waits for its answer, unless it says otherwise. */
export const OFFER_EXPIRES_IN_MS = 24 * 60 * 60 * 1000;

/** Whether the game is a rematch that was declined, withdrawn or left to expire. */
export const isDeclinedRematch = (game: Game): boolean =>
  game.settings.rematchOf !== null && game.result !== null && reservedSeat(game) !== undefined;

export function obstacleToRematch(game: Game): Refusal | null {
  if (game.settings.tournament !== null)
    return notAllowed('tournament_game', "A tournament's game has no rematch.");
  if (!game.result)
    return new Refusal('game_not_finished', 'A rematch can be offered once this game is over.');
  if (game.settings.source !== null)
    return notAllowed('imported_game', 'An imported game has no players here to play again.');
  if (vacantSeat(game))
    return notAllowed('never_started', 'Nobody joined this game. Create a new one.');
  // The same starting moves would end the rematch too, before anyone could accept it.
  if (versionOf(game) === game.settings.startingMoves)
    return notAllowed('never_started', 'Its starting moves ended this game. Create a new one.');
  return null;
}

/**
 * A new game with the same settings and the seats exchanged. `offeredBy` is the seat in the old
 * game that asks, or null in an open game. Another person's seat is left reserved.
 */
export function makeRematch(
  old: Game,
  offeredBy: Seat | null,
  id: string,
  now: number,
): Game | Refusal {
  const players = bySeat((seat) => {
    const player = old.players[otherSeat(seat)];
    return { ...player, vacant: seat === offeredBy && !player.computer };
  });
  const expiresInMs = vacantSeat({ players }) ? OFFER_EXPIRES_IN_MS : null;
  const startingMoves = viewEvents(old)
    .slice(0, old.settings.startingMoves)
    .flatMap(({ point }) => point ?? []);
  return startGame(
    id,
    { ...old.settings, players, expiresInMs, rematchOf: old.id, paired: false },
    startingMoves,
    now,
  );
}
