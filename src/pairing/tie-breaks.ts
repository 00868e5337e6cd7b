/** The tie-breaks. Each gives an entrant a value, and the higher value ranks first. */
import { isPlayed, type System } from './results';
import { type Scorecard, sum } from './scorecards';

export const TIE_BREAKS = [
  'buchholz',
  'median_buchholz',
  'sonneborn_berger',
  'direct',
  'wins',
] as const;
export type TieBreak = (typeof TIE_BREAKS)[number];

export const DEFAULT_TIE_BREAKS: Readonly<Record<System, readonly TieBreak[]>> = {
  swiss: ['buchholz', 'median_buchholz', 'direct', 'wins'],
  round_robin: ['sonneborn_berger', 'direct', 'wins'],
};

export interface Field {
  readonly system: System;
  readonly pointsOf: ReadonlyMap<string | null, number>;
}

/** The values for a group of entrants who are still tied, in the group's order. */
export function tieBreakValues(name: TieBreak, tied: readonly Scorecard[], field: Field): number[] {
  if (name === 'direct') return directEncounters(tied);
  return tied.map((card) => {
    if (name === 'wins') return playedRounds(card).filter(({ points }) => points === 1).length;
    const meetings = meetingsOf(card, field);
    if (name === 'sonneborn_berger')
      return sum(meetings.map(({ opponentPoints, score }) => opponentPoints * score));
    const terms = meetings.map(({ opponentPoints }) => opponentPoints).sort((a, b) => a - b);
    return sum(name === 'buchholz' ? terms : terms.slice(1, -1));
  });
}

const playedRounds = ({ rounds }: Scorecard): Scorecard['rounds'] =>
  rounds.filter(({ result }) => isPlayed(result));

interface Meeting {
  readonly opponentPoints: number;
  readonly score: number;
}

/**
 * In a Swiss, a round that was not played counts as one against an opponent with the entrant's own
 * points, so that a bye or a forfeit neither helps nor harms. In a round robin everyone has the same
 * opponents, so a forfeit counts as a game and a bye as nothing.
 */
function meetingsOf(card: Scorecard, { system, pointsOf }: Field): Meeting[] {
  return card.rounds
    .filter(({ opponent, result }) => (opponent === null ? system === 'swiss' : result !== null))
    .map(({ opponent, result, points: score }) => {
      const isUnplayed = system === 'swiss' && !isPlayed(result);
      return { opponentPoints: isUnplayed ? card.points : (pointsOf.get(opponent) ?? 0), score };
    });
}

function directEncounters(tied: readonly Scorecard[]): number[] {
  const group = new Set<string | null>(tied.map(({ entrant }) => entrant));
  const gamesOfEach = tied.map((card) =>
    playedRounds(card).filter(({ opponent }) => group.has(opponent)),
  );
  const haveAllMet = gamesOfEach.every(
    (games) => new Set(games.map(({ opponent }) => opponent)).size === tied.length - 1,
  );
  return gamesOfEach.map((games) => (haveAllMet ? sum(games.map(({ points }) => points)) : 0));
}
