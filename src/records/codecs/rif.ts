/** The XML of renju.net's database: tables of rules, players and tournaments, and games that cite them. */
import { Refusal } from '../../errors/refusal';
import { STANDARD_SIZE } from '../../rules/rule-set';
import { parseList, toMove } from '../move-text';
import { tokenize } from '../move-tokens';
import {
  type Entries,
  entryOf,
  type ExportCodec,
  type GameRecord,
  type StatedResult,
} from '../record';
import { parseDate, parseOpening, parseResult, parseRules } from '../metadata';
import { type GameWithReferences, type Fields, gamesIn } from './rif-syntax';
import { writeOne } from './rif-writer';

export const rif: ExportCodec = {
  signature:
    /<\?xml\s|<!DOCTYPE\s+database|<database[\s>]|<game(\s{1,99}\w{1,20}\s?=|>\s{0,99}<(move|info))/i,
  extension: 'rif',
  mediaType: 'application/xml',
  read,
  write: writeOne,
};

function* read(text: Iterable<string>): Entries {
  for (const found of gamesIn(text))
    yield found === null || found instanceof Refusal
      ? found
      : entryOf(() => parseGame(found), namesOf(found));
}

function namesOf({ black, white }: GameWithReferences): GameRecord['names'] {
  const fullName = ({ name, surname }: Fields): string => [name, surname].filter(Boolean).join(' ');
  return { black: fullName(black), white: fullName(white) };
}

function parseGame(found: GameWithReferences): GameRecord {
  const { game, tournament } = found;
  const rule = found.rule.name ?? '';
  const rules =
    parseRules(rule) ?? (/gomoku/i.test(rule) ? 'standard' : rule === '' ? null : 'renju');
  const list = parseList(tokenize(game.move ?? ''));
  const { moves } = list;
  const score = game.bresult?.trim();
  const fifths =
    game.alt
      ?.toLowerCase()
      .match(/(?<![a-z])[a-o]\d\d?(?!\d)/g)
      ?.map(toMove) ?? [];
  const swaps = [...(game.swap ?? '').replace(/\s/g, '')].map((mark) => /[r+]/i.test(mark));
  // A game without its table of rules may show that it had an opening protocol, but not which.
  const hasSteps = swaps.includes(true) || fifths.length > 0;
  const opening = rule === '' && hasSteps ? null : parseOpening(rule);
  return {
    rules,
    size: STANDARD_SIZE,
    moves,
    result: score ? parseBlacksScore(score) : list.result,
    resultText: score || list.resultText,
    isResultAmongMoves: !score,
    dateText: tournament.start?.trim() || undefined,
    warnings: list.warnings,
    names: namesOf(found),
    info: {
      event: tournament.name,
      round: game.round,
      playedAt: parseDate(tournament.start ?? ''),
      note: game.info,
    },
    openingDetails:
      opening === 'free'
        ? undefined
        : {
            opening,
            swaps,
            otherFifths: [...new Set(fifths)].filter((point) => point !== moves[4]),
            placesTwo: game.placetwo === '1',
          },
  };
}

function parseBlacksScore(text: string): StatedResult {
  const [, points] = /^([01])([.,]0+)?$/.exec(text.trim()) ?? [];
  if (points === undefined) return parseResult(text.replace(/(?<=5)0$/, ''));
  return points === '1' ? 'black' : 'white';
}
