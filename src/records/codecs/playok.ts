/** PlayOK's text. Its tags name the first and second seat, whatever colours the swap gave them. */
import { type Color, opposite } from '../../rules/color';
import { cutBefore, type Line, linesOf, sections } from '../lines';
import { checkNumbers, parseMoves } from '../move-text';
import { isPoint, isScore, type Token, tokenize } from '../move-tokens';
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
import { withoutComments } from './playok-comments';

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
  const last = before.findLast(({ text }) => !/^(;|\{[^}]*\}$)/.test(text));
  if (!last) return true;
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
      yield isTag(lines[0]) ? entryOf(() => parseGame(lines), namesBySeat(lines)) : null;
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

/** For a game that fails, whose swap may not be known. */
function namesBySeat(lines: readonly Line[]): GameRecord['names'] {
  const nameIn = (tag: string): string | undefined => {
    const line = lines.slice(0, MAX_TAGS).find((each) => tagNameOf(each) === tag);
    return line && TAG.test(line.text) ? parseTag(line)[1].replace(/^[?-]$/, '') : undefined;
  };
  return { black: nameIn('black'), white: nameIn('white') };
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

  const { text, warnings } = withoutComments(
    lines.map((line) => (isTag(line) ? line.text.replace(TAG, '') : line.text)),
  );
  const all = tokenize(text).map((token): Token => {
    // Here a colour is a player's choice, which is numbered like a move.
    if (token.kind === 'color') return { ...token, kind: 'word' };
    // "White resigns" could mean a seat or a colour, so only a score is trusted.
    return token.kind === 'result' && !isScore(token) ? { ...token, kind: 'comment' } : token;
  });
  const score = all.find(isScore);
  const tokens = score ? all.slice(0, all.indexOf(score)) : all;
  const after = all.slice(tokens.length);
  if (after.some((token, index) => isPoint(token) && isPoint(after[index + 1])))
    throw unreadable(
      'games_joined',
      `Moves follow the score ${score?.text}. Each game needs its own tags.`,
    );
  if (tokens.some(({ kind }) => kind === 'comment')) warnings.push('comments_dropped');
  checkNumbers(tokens);
  const { plies, openingDetails } = readSwap(
    tokens.filter(({ kind }) => kind !== 'number' && kind !== 'comment'),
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
  const date = tag('date') ?? '';
  const bySeat = tagged ?? scored;
  return {
    rules: type === undefined ? null : 'standard',
    size: size === undefined ? null : Number(size),
    moves: parseMoves(plies),
    result: bySeat === 'black' || bySeat === 'white' ? colorOf(bySeat) : bySeat,
    resultText:
      [tag('result'), score?.text].find((stated) => stated && stated !== '*') ?? undefined,
    dateText: /[^?.]/.test(date) ? date : undefined,
    warnings: [...new Set(warnings)],
    names: { [colorOf('black')]: tag('black'), [colorOf('white')]: tag('white') },
    info: { event: tag('event'), round: tag('round'), playedAt: parseDate(date) },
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
