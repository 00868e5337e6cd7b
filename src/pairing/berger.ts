/**
 * The Berger tables for a round robin. The highest number stays on board 1 and changes seats each
 * round. The others stand in a circle, which turns by half the field from one round to the next.
 * For six, the first two rounds are `1-6 2-5 3-4` and `6-4 5-3 1-2`.
 */
import type { Pair, Pairing } from './results';

/** An odd field gets one more number, and whoever meets it has the bye. */
export const roundsPerCycle = (entrants: number): number => entrants + (entrants % 2) - 1;

/** `entrants` are in the order of their seeds, and `round` counts from 1. */
export function bergerRound(entrants: readonly string[], round: number): Pairing {
  const circle = roundsPerCycle(entrants.length);
  const boardCount = (circle + 1) / 2;
  const turns = (round - 1) % circle;
  const fromTop = (steps: number): string =>
    entrants[(turns * boardCount + steps + circle) % circle];

  const boards: Pair[] = [];
  const highest = entrants.at(circle);
  if (highest !== undefined) {
    const first = { player1: fromTop(0), player2: highest };
    boards.push(turns % 2 === 0 ? first : exchangeSeats(first));
  }
  for (let steps = 1; steps < boardCount; steps++)
    boards.push({ player1: fromTop(steps), player2: fromTop(-steps) });

  return {
    boards: round > circle ? boards.map(exchangeSeats) : boards,
    bye: highest === undefined ? fromTop(0) : null,
  };
}

const exchangeSeats = ({ player1, player2 }: Pair): Pair => ({
  player1: player2,
  player2: player1,
});
