/**
 * Parses and formats what record files say about a game: its rules, opening, result and date.
 */
import type { Opening } from '../game/openings/protocols';
import { parseRuleCode } from '../rules/rule-codes';
import type { RuleName } from '../rules/rule-set';

export { parseDate } from './date-text';
export { formatResult, parseManner, parseResult, statedResultOf } from './result-text';

/**
 * The first pattern that matches is used. The word "Gomoku" alone could mean any rule set, so it
 * matches none.
 */
const RULE_WORDS: readonly (readonly [RegExp, RuleName])[] = [
  [/free ?-?style|fastgame|无禁|無禁/i, 'freestyle'],
  [/caro/i, 'caro'],
  [/renju|\brif\b|yamaguchi|soos|taraguchi|tarannikov|sakata|连珠|連珠|有禁|рэндзю/i, 'renju'],
  [/standard|exact|swap ?-?2/i, 'standard'],
];

const OPENING_WORDS: readonly (readonly [RegExp, Opening | null])[] = [
  [/yamaguchi/i, 'yamaguchi'],
  [/soos\S{0,4}v\D{0,2}8/i, 'soosyrv8'],
  [/taraguchi\D{0,2}10/i, 'taraguchi10'],
  [/soos|taraguchi|tarannikov|sakata/i, null],
  [/\brif\b/i, 'rif'],
  [/swap ?-?2/i, 'swap2'],
  [/swap/i, 'swap'],
  [/long[ _-]?pro/i, 'long_pro'],
  [/\bpro\b/i, 'pro'],
];

/**
 * Only this many characters are searched, since the name of a rule set is only a few words long.
 */
const LONGEST_NAME = 200;

export function parseRules(whole: string): RuleName | null {
  const text = whole.slice(0, LONGEST_NAME);
  // Code 8 is Caro in which an overline wins, which is not the Caro played here.
  if (/^\s*[01249]\s*$/.test(text)) return parseRuleCode(Number(text));
  return RULE_WORDS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
}

/** `free` if the text names no protocol; null if it names one that is not played here. */
export function parseOpening(text: string): Opening | null {
  const known = OPENING_WORDS.find(([pattern]) => pattern.test(text.slice(0, LONGEST_NAME)));
  return known ? known[1] : 'free';
}

const PLACEHOLDER =
  /^(?:[-–—?？*._/:\s]*|0000\D?00\D?00|void|unknown|none|null|n\/?a|no result|unfinished|ongoing|end|game over|[结結]束|[终終]局|yyyy.mm.dd|未知|不[详詳明]|[无無]|なし|неизвестно)$/i;

/** Whether the text of a result or a date says more than that there is none. */
export const saysSomething = (text = ''): boolean => !PLACEHOLDER.test(text.trim());

export const titleOfRules = (rules: RuleName): string => rules[0].toUpperCase() + rules.slice(1);
