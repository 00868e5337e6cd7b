/** How files word their rules, results and dates. */
import type { Game } from '../game/game';
import { seatOf } from '../game/game';
import type { Opening } from '../game/openings/protocols';
import type { Color } from '../rules/color';
import { parseRuleCode } from '../rules/rule-codes';
import type { RuleName } from '../rules/rule-set';
import type { StatedResult } from './record';

/** The first that matches counts. "Gomoku" alone could be any, and so says nothing. */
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

export function parseRules(text: string): RuleName | null {
  if (/^\s*[012489]\s*$/.test(text)) return parseRuleCode(Number(text));
  return RULE_WORDS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
}

/** `free` if the text names no protocol; null if it names one that is not played here. */
export function parseOpening(text: string): Opening | null {
  const known = OPENING_WORDS.find(([pattern]) => pattern.test(text));
  return known ? known[1] : 'free';
}

/** A score counts for Black, or for whoever is named first. */
export function parseResult(text: string): StatedResult {
  const stated = text.trim();
  if (/^(b\s*\+|black\b|b$|1\s*[-:]\s*0$|黑.?[胜勝]|先手[胜勝])/i.test(stated)) return 'black';
  if (/^(w\s*\+|white\b|w$|0\s*[-:]\s*1$|白.?[胜勝]|[后後]手[胜勝])/i.test(stated)) return 'white';
  return /^(0$|draw|jigo|(1\/2|½|0[.,]5)\s*[-:]|和|平)/i.test(stated) ? 'draw' : null;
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

export function statedResultOf({ result }: Game): StatedResult {
  if (!result || result.reason === 'unknown' || result.reason === 'aborted') return null;
  return result.winner ?? 'draw';
}

export const nameOf = (game: Game, color: Color): string | null =>
  game.players[seatOf(game, color)].name;
