import type { Game } from './game';

/** Whether a tournament's game ended because a player never came, and so was not really played. */
export function isForfeit({ settings, result, events }: Game): boolean {
  // Only a tournament gives these two reasons, and they also hold for its games when imported again.
  if (result?.reason === 'forfeit') return true;
  if (result?.reason === 'arbiter') return result.manner === 'forfeit';
  if (settings.tournament === null || !result) return false;
  // A player who so much as offered a draw was there, and has lost on time like any other.
  const isNotOwnDoing = (type: string): boolean => type === 'timeout' || type === 'add_time';
  return (
    result.reason === 'timeout' &&
    result.player === 'player1' &&
    events.every(({ type, player }) => player === 'player1' || isNotOwnDoing(type))
  );
}
