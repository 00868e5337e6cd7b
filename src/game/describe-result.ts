import { COLOR_TITLES } from '../rules/color';
import type { EndReason, Result } from './events';

const CAUSES: Record<EndReason, string> = {
  five: 'with five in a row',
  forbidden_move: "by Black's forbidden move",
  resignation: 'by resignation',
  timeout: 'on time',
  board_full: 'on a full board',
  double_pass: 'after two passes',
  agreement: 'by agreement',
  aborted: 'The game was aborted.',
  engine_failure: "by the opposing engine's failure",
  recorded: 'according to the record',
  unknown: 'The record does not say how the game ended.',
};

export function describeResult({ winner, reason }: Result): string {
  if (reason === 'aborted' || reason === 'unknown') return CAUSES[reason];
  if (winner === null) return `Drawn ${CAUSES[reason]}.`;
  return `${COLOR_TITLES[winner]} wins ${CAUSES[reason]}.`;
}
