/**
 * Parses and formats what record files say about a game: its rules, opening, result, date and
 * players.
 */
import type { Result } from '../game/events';
import { type Game, seatOf } from '../game/game';
import type { Opening } from '../game/openings/protocols';
import type { Color } from '../rules/color';
import { parseRuleCode } from '../rules/rule-codes';
import type { RuleName } from '../rules/rule-set';
import type { StatedResult } from './record';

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
  if (/^\s*[012489]\s*$/.test(text)) return parseRuleCode(Number(text));
  return RULE_WORDS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
}

/** `free` if the text names no protocol; null if it names one that is not played here. */
export function parseOpening(text: string): Opening | null {
  const known = OPENING_WORDS.find(([pattern]) => pattern.test(text.slice(0, LONGEST_NAME)));
  return known ? known[1] : 'free';
}

/**
 * The first pattern that matches is used. The words after a colour matter, because it may be the
 * loser's, as in "White resigns".
 */
const RESULT_WORDS: readonly (readonly [RegExp, StatedResult])[] = [
  [/^(b|black)( ?\+|$| w[io]n)|^white (resign|los[te])|^1 ?[-:] ?0$/i, 'black'],
  [/^(w|white)( ?\+|$| w[io]n)|^black (resign|los[te])|^0 ?[-:] ?1$/i, 'white'],
  [/^(黑|先手)(方|棋|中盘|中盤|获|獲){0,2}[胜勝]/, 'black'],
  [/^(白|[后後]手)(方|棋|中盘|中盤|获|獲){0,2}[胜勝]/, 'white'],
  [/^(0$|draw|jigo|(1\/2|½|0[.,]5) ?([-:]|$)|(和棋?|和局|平局?)$)/i, 'draw'],
];

/**
 * A score such as 1-0 is read with Black's points first. A format that lists the players otherwise
 * must convert the result.
 */
export function parseResult(text: string): StatedResult {
  const stated = text.trim().replace(/\s+/g, ' ');
  return RESULT_WORDS.find(([pattern]) => pattern.test(stated))?.[1] ?? null;
}

/** A year-first date, or an ISO time. Other orders are ambiguous, and give null. */
export function parseDate(text: string): string | null {
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(text) && !Number.isNaN(Date.parse(text)))
    return new Date(text).toISOString();
  const match = /(?<!\d)(\d{4})\s?[-./年]\s?(\d\d?)\s?[-./月]\s?(\d\d?)/.exec(text);
  if (!match) return null;
  const date = `${match[1]}-${match[2].padStart(2, '0')}-${match[3].padStart(2, '0')}`;
  return !Number.isNaN(Date.parse(date)) && new Date(date).toISOString().startsWith(date)
    ? date
    : null;
}

export function statedResultOf({
  result,
}: {
  readonly result: Pick<Result, 'winner' | 'reason'> | null;
}): StatedResult {
  if (!result || result.reason === 'unknown' || result.reason === 'aborted') return null;
  return result.winner ?? 'draw';
}

export const nameOf = (game: Game, color: Color): string | null =>
  game.players[seatOf(game, color)].name;

export const titleOfRules = (rules: RuleName): string => rules[0].toUpperCase() + rules.slice(1);
