/** PlayOK's text. Its tags name the first and second seat, whatever colours the swap gave them. */
import { type Color, opposite } from '../../rules/color';
import { type Line, linesOf, sections } from '../lines';
import { checkNumbers, parseMoves, type Token, tokenize } from '../move-text';
import {
  type Codec,
  entryOf,
  type GameRecord,
  type OpeningClues,
  quote,
  unreadable,
} from '../record';
import { parseDate, parseResult } from '../wording';

const TAG = /\[\s*(\w{1,30})\s+"(.{0,500}?)"\s*\]/g;
const isTag = ({ text }: Line): boolean => /^\[\s*\w+\s+"/.test(text);

/** The tokens that follow the first three or five stones, and what they mean. */
const SWAP2_ENDINGS = [
  { stones: 3, words: ['black'], isSwapped: true },
  { stones: 3, words: ['white', '--'], isSwapped: false },
  { stones: 3, words: ['white'], isSwapped: false },
  { stones: 5, words: ['--', 'black'], isSwapped: false },
  { stones: 5, words: ['--', 'white', '--'], isSwapped: true },
  { stones: 5, words: ['--', 'white'], isSwapped: true },
];

export const playok: Codec = {
  signature: /\[(Event|Site|Date|Round|Black|White|Result|GameType) {1,9}"/i,
  *read(text) {
    for (const lines of sections(
      linesOf(text),
      (line, before) =>
        isTag(line) && (!isTag(before[before.length - 1]) || /^\[event /i.test(line.text)),
    )) {
      if (isTag(lines[0])) yield entryOf(() => parseGame(lines));
    }
  },
};

function parseGame(lines: readonly Line[]): GameRecord {
  const tagText = lines
    .filter(isTag)
    .map(({ text }) => text)
    .join('\n');
  const tags = new Map(
    [...tagText.matchAll(TAG)].map(([, name, value]) => [name.toLowerCase(), value.trim()]),
  );
  const tag = (name: string): string | null =>
    ['?', '-', ''].includes(tags.get(name) ?? '') ? null : (tags.get(name) ?? null);
  const [type, size] = tag('gametype')?.split(/\s*,\s*/) ?? [];
  if (type !== undefined && type !== '60' && type !== '61')
    throw unreadable(`GameType ${quote(type)} is not Gomoku, which is 60 or 61.`);

  const all = tokenize(
    lines.map((line) => (isTag(line) ? line.text.replace(TAG, '') : line.text)).join(' '),
  );
  const score = all.find(({ kind }) => kind === 'score');
  const tokens = score ? all.slice(0, all.indexOf(score)) : all;
  checkNumbers(tokens);
  const { plies, clues } = readSwap(
    tokens.filter(({ kind }) => kind !== 'number'),
    type === '61',
  );

  const colorOf = (seatsFirstColor: Color): Color =>
    clues?.swaps[0] ? opposite(seatsFirstColor) : seatsFirstColor;
  const bySeat = parseResult(tag('result') ?? '') ?? parseResult(score?.text ?? '');
  return {
    rules: type === undefined ? null : 'standard',
    size: size === undefined ? null : Number(size),
    moves: parseMoves(plies),
    result: bySeat === 'black' || bySeat === 'white' ? colorOf(bySeat) : bySeat,
    names: { [colorOf('black')]: tag('black'), [colorOf('white')]: tag('white') },
    info: { event: tag('event'), round: tag('round'), playedAt: parseDate(tag('date') ?? '') },
    clues,
  };
}

function readSwap(
  plies: readonly Token[],
  isSwap2: boolean,
): { plies: readonly Token[]; clues?: OpeningClues } {
  const ending = SWAP2_ENDINGS.find(({ stones, words }) =>
    words.every((word, index) => plies[stones + index]?.text === word),
  );
  const clues = { opening: 'swap2', otherFifths: [] } as const;
  if (ending) {
    const { stones, words, isSwapped } = ending;
    return {
      plies: plies.toSpliced(stones, words.length),
      clues: { ...clues, swaps: [isSwapped], placesTwo: stones === 5 },
    };
  }
  if (!isSwap2) return { plies };
  if (plies.length > 6)
    throw unreadable('The game is Swap2, but no "black" or "white" says who took which colour.');
  // It ended before anyone chose.
  return {
    plies: plies.filter(({ text }) => text !== '--'),
    clues: { ...clues, swaps: [], placesTwo: plies.length > 3 },
  };
}
