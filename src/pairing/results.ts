/** What pairing and standings need to know of the rounds so far. Entrants are known only by their ids. */
import type { BySeat, Seat } from '../game/seat';

/** Results are by seat, since a swap changes colours. The last three are forfeits. */
export const BOARD_RESULTS = ['1-0', '0-1', '1/2-1/2', '+-', '-+', '--'] as const;
export type BoardResult = (typeof BOARD_RESULTS)[number];

export const SYSTEMS = ['swiss', 'round_robin'] as const;
export type System = (typeof SYSTEMS)[number];

/** The entrants who meet on one board. */
export type Pair = BySeat<string>;

export interface Pairing<Board extends Pair = Pair> {
  readonly boards: readonly Board[];
  readonly bye: string | null;
}

export type RoundResults = Pairing<Pair & { readonly result: BoardResult | null }>;

export const POINTS: Readonly<Record<BoardResult, BySeat<number>>> = {
  '1-0': { player1: 1, player2: 0 },
  '0-1': { player1: 0, player2: 1 },
  '1/2-1/2': { player1: 0.5, player2: 0.5 },
  '+-': { player1: 1, player2: 0 },
  '-+': { player1: 0, player2: 1 },
  '--': { player1: 0, player2: 0 },
};

export const BYE_POINTS: Readonly<Record<System, number>> = { swiss: 1, round_robin: 0 };

export const isPlayed = (result: BoardResult | null): boolean =>
  result === '1-0' || result === '0-1' || result === '1/2-1/2';

/** With no winner, a game is drawn, and a forfeit is lost by both. */
export function resultFor(winner: Seat | null, { isForfeit }: { isForfeit: boolean }): BoardResult {
  if (winner === 'player1') return isForfeit ? '+-' : '1-0';
  if (winner === 'player2') return isForfeit ? '-+' : '0-1';
  return isForfeit ? '--' : '1/2-1/2';
}

export function winnerOf(result: BoardResult): Seat | null {
  const { player1, player2 } = POINTS[result];
  if (player1 === player2) return null;
  return player1 > player2 ? 'player1' : 'player2';
}
