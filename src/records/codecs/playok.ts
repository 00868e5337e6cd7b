/** PlayOK's text. Its tags name the first and second seat, whatever colours the swap gave them. */
import { type Color, opposite } from '../../rules/color';
import { cutBefore, type Line, linesOf, sections } from '../lines';
import { checkNumbers, isPoint, parseMoves, type Token, tokenize } from '../move-text';
import {
  type Codec,
  entryOf,
  excerpt,
  type GameRecord,
  type OpeningDetails,
  quote,
  unreadable,
} from '../record';
import { parseDate, parseResult } from '../metadata';

const TAG = /^\[\s*(\w+)\s+"(.*)"\s{0,9}\]/;
const MAX_TAGS = 30;
const TAG_START = /\[\s{0,9}\w{1,30}\s{1,9}"/;

const tagNameOf = ({ text }: Line): string | undefined =>
  text.startsWith('[') ? TAG_START.exec(text)?.[0].replace(/\W/g, '').toLowerCase() : undefined;
const isTag = (line: Line): boolean => tagNameOf(line) !== undefined;

/** A game that has no moves ends where one of its tags comes again. */
function startsGame(line: Line, before: readonly Line[]): boolean {
  const name = tagNameOf(line);
  if (name === undefined) return false;
  const last = before[before.length - 1];
  const followsMoves = !isTag(last) || /"\]\s*\S/.test(last.text);
  return followsMoves || before.slice(0, MAX_TAGS).map(tagNameOf).includes(name);
}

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
    for (const lines of sections(cutBefore(linesOf(text), TAG_START), startsGame))
      yield isTag(lines[0]) ? entryOf(() => parseGame(lines)) : null;
  },
};

function parseTag({ number, text }: Line): [string, string] {
  const [, name, value] = TAG.exec(text) ?? [];
  if (name === undefined)
    throw unreadable(
      'broken_syntax',
      `Line ${number}: ${quote(text)} is not a tag such as [Black "Ann"].`,
      { lineNumber: number, text: excerpt(text) },
    );
  return [name.toLowerCase(), value.replace(/\\(["\\])/g, '$1').trim()];
}

function parseGame(lines: readonly Line[]): GameRecord {
  const tags = new Map(lines.filter(isTag).map(parseTag));
  const tag = (name: string): string | null =>
    ['?', '-', ''].includes(tags.get(name) ?? '') ? null : (tags.get(name) ?? null);
  const [type, size] =
    tag('gametype')
      ?.split(',')
      .map((part) => part.trim()) ?? [];
  if (type !== undefined && type !== '60' && type !== '61')
    throw unreadable('other_game', `GameType ${quote(type)} is not Gomoku, which is 60 or 61.`);

  const all = tokenize(
    lines.map((line) => (isTag(line) ? line.text.replace(TAG, '') : line.text)).join(' '),
  );
  const score = all.find(({ kind }) => kind === 'score');
  const tokens = score ? all.slice(0, all.indexOf(score)) : all;
  const after = all.slice(tokens.length);
  if (after.some((token, index) => isPoint(token) && isPoint(after[index + 1])))
    throw unreadable(
      'games_joined',
      `Moves follow the score ${score?.text}. Each game needs its own tags.`,
    );
  checkNumbers(tokens);
  const { plies, openingDetails } = readSwap(
    tokens.filter(({ kind }) => kind !== 'number'),
    type === '61',
  );

  const colorOf = (seatsFirstColor: Color): Color =>
    openingDetails?.swaps[0] ? opposite(seatsFirstColor) : seatsFirstColor;
  const [tagged, scored] = [tag('result'), score?.text].map((text) => parseResult(text ?? ''));
  if (tagged && scored && tagged !== scored)
    throw unreadable(
      'contradicts_itself',
      `Its Result tag is ${tag('result')}, but its moves end with ${score?.text}.`,
    );
  const bySeat = tagged ?? scored;
  return {
    rules: type === undefined ? null : 'standard',
    size: size === undefined ? null : Number(size),
    moves: parseMoves(plies),
    result: bySeat === 'black' || bySeat === 'white' ? colorOf(bySeat) : bySeat,
    names: { [colorOf('black')]: tag('black'), [colorOf('white')]: tag('white') },
    info: { event: tag('event'), round: tag('round'), playedAt: parseDate(tag('date') ?? '') },
    openingDetails,
  };
}

function readSwap(
  plies: readonly Token[],
  isSwap2: boolean,
): { plies: readonly Token[]; openingDetails?: OpeningDetails } {
  const ending = SWAP2_ENDINGS.find(({ stones, words }) =>
    words.every((word, index) => plies[stones + index]?.text === word),
  );
  const openingDetails = { opening: 'swap2', otherFifths: [] } as const;
  if (ending) {
    const { stones, words, isSwapped } = ending;
    return {
      plies: plies.toSpliced(stones, words.length),
      openingDetails: { ...openingDetails, swaps: [isSwapped], placesTwo: stones === 5 },
    };
  }
  if (!isSwap2) return { plies };
  const stones = plies.filter(({ text }) => text !== '--');
  if (stones.length > 5)
    throw unreadable(
      'colors_unknown',
      'The game is Swap2, but no "black" or "white" says who took which colour.',
    );
  // It ended before anyone chose.
  return {
    plies: stones,
    openingDetails: { ...openingDetails, swaps: [], placesTwo: stones.length > 3 },
  };
}
