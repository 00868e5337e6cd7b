/** Turns the rounds' boards into each entrant's own line of results. */
import type { Seat } from '../game/seat';
import { type BoardResult, BYE_POINTS, POINTS, type RoundResults, type System } from './results';

/** One entrant's round. With a bye or an absence, all but `points` is null. */
export interface RoundScore {
  readonly opponent: string | null;
  readonly seat: Seat | null;
  readonly result: BoardResult | null;
  readonly points: number;
}

export interface Scorecard {
  readonly entrant: string;
  readonly points: number;
  readonly rounds: readonly RoundScore[];
}

const ABSENT: RoundScore = { opponent: null, seat: null, result: null, points: 0 };

export const sum = (values: readonly number[]): number =>
  values.reduce((total, value) => total + value, 0);

/** The cards are in the order of `entrants`. */
export function scorecardsOf(
  system: System,
  entrants: readonly string[],
  rounds: readonly RoundResults[],
): Scorecard[] {
  const cards = new Map(
    entrants.map((entrant) => [entrant, new Array<RoundScore>(rounds.length).fill(ABSENT)]),
  );
  for (const [index, { boards, bye }] of rounds.entries()) {
    const write = (entrant: string, score: RoundScore): void => {
      const card = cards.get(entrant);
      if (card) card[index] = score;
    };
    if (bye !== null) write(bye, { ...ABSENT, points: BYE_POINTS[system] });
    for (const { player1, player2, result } of boards) {
      const points = result ? POINTS[result] : { player1: 0, player2: 0 };
      write(player1, { opponent: player2, seat: 'player1', result, points: points.player1 });
      write(player2, { opponent: player1, seat: 'player2', result, points: points.player2 });
    }
  }
  return [...cards].map(([entrant, rounds]) => ({
    entrant,
    points: sum(rounds.map(({ points }) => points)),
    rounds,
  }));
}
