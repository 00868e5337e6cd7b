/**
 * A position's visits are kept in eight sections, by the game's result and by whether the game is
 * public. Each section is one range of the index, so a filter on either reads only what it keeps.
 * The numbers are stored.
 */
import type { Result } from '../../game/events';
import type { ListQuery } from '../games/listing';

const OUTCOMES = { black: 0, white: 1, draw: 2, unknown: 3 } as const;

/** Added to the outcome for a game that counts only for its own accounts. */
export const PRIVATE = 4;

export function sectionOf({ winner, reason }: Result, isPublic: boolean): number {
  const outcome = winner ?? (reason === 'unknown' ? 'unknown' : 'draw');
  return OUTCOMES[outcome] + (isPublic ? 0 : PRIVATE);
}

export function sectionsOf(withPrivate: boolean, winner?: ListQuery['winner']): number[] {
  const { black, white, draw, unknown } = OUTCOMES;
  const byWinner = { black: [black], white: [white], none: [draw, unknown] };
  const outcomes = winner ? byWinner[winner] : Object.values(OUTCOMES);
  return outcomes.flatMap((outcome) => (withPrivate ? [outcome, outcome + PRIVATE] : outcome));
}

export const COUNT_COLUMNS = ['games', 'black', 'white', 'draws'] as const;

/** SQL that selects the `COUNT_COLUMNS` of a group of rows, given the name of their section's column. */
export function countsOf(section: string): string {
  const count = (outcome: number): string =>
    `count(*) FILTER (WHERE ${section} % ${PRIVATE} = ${outcome})`;
  return `count(*) AS "games", ${count(OUTCOMES.black)} AS "black",
    ${count(OUTCOMES.white)} AS "white", ${count(OUTCOMES.draw)} AS "draws"`;
}
