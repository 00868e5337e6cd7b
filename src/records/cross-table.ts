/** A tournament's cross table as CSV, for a spreadsheet. */
import { stringify } from 'csv-stringify/sync';
import { isPlayed } from '../pairing/results';
import type { RoundScore } from '../pairing/scorecards';
import type { TieBreak } from '../pairing/tie-breaks';
import { bySeed } from '../tournament/entrants';
import type { Tournament } from '../tournament/tournament';
import type { StandingView } from '../tournament/view';
import { withoutControls } from './record';

const TIE_BREAK_TITLES: Record<TieBreak, string> = {
  buchholz: 'Buchholz',
  median_buchholz: 'Median Buchholz',
  sonneborn_berger: 'Sonneborn-Berger',
  direct: 'Direct',
  wins: 'Wins',
};

const OPTIONS = { escape_formulas: true, quoted_string: true, record_delimiter: 'windows' };

/** In much of Europe a spreadsheet splits a line at semicolons, even inside these quotes. */
const FORMULA_AFTER_SEMICOLON = /;(?=[ "]*[=+\-@＝＋－＠])/g;

/** Gives the file a line at a time. */
export function* writeCrossTable(
  tournament: Tournament,
  standings: readonly StandingView[],
): Generator<string> {
  const { settings, rounds } = tournament;
  const entrants = new Map(bySeed(tournament).map((entrant) => [entrant.id, entrant]));
  const titles = [
    ...['Rank', 'Seed', 'Name', 'Rating'],
    ...rounds.map((_, index) => `Round ${index + 1}`),
    'Points',
    ...settings.tieBreaks.map((name) => TIE_BREAK_TITLES[name]),
  ];
  const cellsOf = (standing: StandingView): unknown[] => [
    standing.rank,
    entrants.get(standing.entrant)?.seed,
    withoutControls(standing.name).replace(FORMULA_AFTER_SEMICOLON, ";'"),
    entrants.get(standing.entrant)?.rating,
    ...standing.rounds.map((score, index) => {
      if (rounds[index].bye === standing.entrant) return 'bye';
      return score.opponent && describeBoard(score, entrants.get(score.opponent)?.seed);
    }),
    standing.points,
    ...settings.tieBreaks.map((name) => standing.tieBreaks[name]),
  ];
  // Without the byte order mark, Excel reads the file in the system's legacy encoding.
  yield stringify([titles], { ...OPTIONS, bom: true });
  for (const standing of standings) yield stringify([cellsOf(standing)], OPTIONS);
}

/** As in `1 v 4 (1st)`. A spreadsheet would take `1-0` for a date, and `+-` for a formula. */
function describeBoard({ result, points, seat }: RoundScore, opponentSeed?: number): string {
  const score = result === null ? '?' : `${points}${isPlayed(result) ? '' : 'F'}`;
  return `${score} v ${opponentSeed} (${seat === 'player1' ? '1st' : '2nd'})`;
}
