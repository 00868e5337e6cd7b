import { COLOR_TITLES } from '../rules/color';
import type { EndReason, Manner, Result } from './events';

const CAUSES: Record<EndReason | Manner, string> = {
  five: 'with five in a row',
  forbidden_move: "by Black's forbidden move",
  resignation: 'by resignation',
  timeout: 'on time',
  forfeit: 'by forfeit',
  board_full: 'on a full board',
  double_pass: 'after two passes',
  agreement: 'by agreement',
  arbiter: "by the arbiter's decision",
  aborted: 'The game was aborted.',
  engine_failure: "by the opposing engine's failure",
  recorded: 'according to the record',
  unknown: 'The record does not say how the game ended.',
};

export function describeResult({ winner, reason, manner }: Result): string {
  if (reason === 'aborted' || reason === 'unknown') return CAUSES[reason];
  if (winner === null) return `${manner ? 'Both forfeit' : 'Drawn'} ${CAUSES[reason]}.`;
  const cause = manner ? `${CAUSES[manner]}, ${CAUSES[reason]}` : CAUSES[reason];
  return `${COLOR_TITLES[winner]} wins ${cause}.`;
}
