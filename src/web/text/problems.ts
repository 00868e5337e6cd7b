/** A refusal or a failed import, in the visitor's language. The server's `detail` is never shown. */
import type { FailedImport, Problem } from '../api/types';
import { t } from './language';
import type { Code, Facts, Field, Sentence } from './wording';

/** Their sentences name only the cause, because a player and a record need different advice. */
const ABOUT_A_POINT: readonly string[] = [
  'occupied',
  'out_of_bounds',
  'forbidden_move',
  'outside_zone',
  'symmetric_offer',
] satisfies Code[];

/** Their sentences speak to a player at the board, which makes no sense for a record. */
const ABOUT_A_TURN: readonly string[] = [
  'action_not_allowed',
  'not_your_turn',
  'game_over',
] satisfies Code[];

/** The paths in `errors` that the page's forms can cause. */
const FIELD_PATHS: readonly (readonly [RegExp, Field])[] = [
  [/^(game\.)?clock$/, 'clock'],
  [/^(game\.)?clock\./, 'time'],
  [/(^|\.)name$|^player$/, 'name'],
  [/^title$/, 'title'],
  [/^(game\.)?opening$/, 'opening'],
  [/^(game\.)?size$/, 'size'],
  [/^(game\.)?rules$/, 'rules'],
  [/\.computer\b/, 'engine'],
  [/^gameId$/, 'record'],
  [/^(pairings|absent)\b/, 'seating'],
  [/^cursor$/, 'list'],
  [/^username$/, 'username'],
  [/^(password|current)$/, 'password'],
  [/\.account$/, 'challenged'],
];

const join = (...sentences: string[]): string => sentences.filter(Boolean).join(t.sentenceGap);

/** A newer server may send a code or a kind that has no words here. */
const lookUp = <Value>(table: Readonly<Record<string, Value>>, key = ''): Value | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const headlineOf = ({ code, kind }: Problem | FailedImport): string =>
  lookUp(t.refusals.headlines, kind) ?? lookUp(t.refusals.headlines, code) ?? t.refusals.refused;

export function describeProblem(problem: Problem | FailedImport): string {
  const { record, chooseAnother } = t.refusals;
  if ('failed' in problem && problem.failed?.length) {
    const games = problem.count ?? problem.failed.length;
    return join(games > 1 ? record.noneRead(games) : '', describeRecord(problem.failed[0]));
  }
  if ('index' in problem || problem.code === 'unreadable_record') return describeRecord(problem);
  if (ABOUT_A_POINT.includes(problem.code)) return join(sentenceOf(problem), chooseAnother);
  return (problem.code === 'invalid_request' && describeFields(problem)) || sentenceOf(problem);
}

function sentenceOf(facts: Facts): string {
  const { kinds, codes, unknown } = t.refusals;
  const sentence: Sentence = lookUp(kinds, facts.kind) ?? lookUp(codes, facts.code) ?? unknown;
  return typeof sentence === 'string' ? sentence : sentence(facts);
}

function describeRecord(facts: Facts): string {
  const { place, illegalStep, correct } = t.refusals.record;
  if (ABOUT_A_TURN.includes(facts.code)) return join(place(facts), illegalStep, correct);
  return join(place(facts), sentenceOf(facts), ABOUT_A_POINT.includes(facts.code) ? correct : '');
}

function describeFields({ errors = [] }: Facts): string {
  const fields = errors.flatMap(({ path }) =>
    FIELD_PATHS.filter(([pattern]) => pattern.test(path)).map(([, field]) => field),
  );
  return join(...[...new Set(fields)].map((field) => t.refusals.fields[field]));
}
