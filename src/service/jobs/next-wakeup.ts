import { type Game, nextDeadline, statusOf } from '../../game/game';
import { otherSeat, type Seat } from '../../game/seat';
import type { Computer } from '../../game/settings';
import { turnOf } from '../../game/turn';

/** If the computer's move is this much overdue, the server that was searching is taken to have died. */
const LEASE_SLACK_MS = 3000;

export interface ComputerSeat extends Computer {
  readonly seat: Seat;
}

/** The computer that the game waits for: to answer a draw offer, or else to take its turn. */
export function computerToAct(game: Game): ComputerSeat | null {
  const { players, draw } = game;
  if (!(players.player1.computer || players.player2.computer) || statusOf(game) !== 'playing')
    return null;
  const asked = draw.pending && otherSeat(draw.pending);
  const seat = asked && players[asked].computer ? asked : turnOf(game).player;
  const { computer } = players[seat];
  return computer && { ...computer, seat };
}

/**
 * When a server must look at the game even if no request comes. `leasedAt` is when a server took on
 * the computer's turn.
 */
export function nextWakeup(game: Game, leasedAt = game.updatedAt): number | null {
  const deadline = nextDeadline(game);
  const computer = computerToAct(game);
  return computer
    ? Math.min(leasedAt + computer.timeMs + LEASE_SLACK_MS, deadline ?? Infinity)
    : deadline;
}
