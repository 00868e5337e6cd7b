/**
 * Tells the games of a move list from each other and from the text around them. The format marks
 * neither, so in doubt lines stay together: the referee then refuses what was wrongly joined,
 * whereas the halves of a game that was wrongly cut would each pass.
 */
import { MAX_MOVES } from '../../rules/rule-set';
import { type Line, MAX_GAME_LENGTH, MAX_GAME_LINES, tooLong } from '../lines';
import { isPoint, type Token, tokenize } from '../move-text';

export interface MoveLine {
  readonly number: number;
  readonly tokens: readonly Token[];
  readonly points: readonly string[];
  /** Its label or its number 1 says that a game starts here. */
  readonly startsGame: boolean;
  /** As in `Black: h8 j10`. */
  readonly isOneColor: boolean;
}

/** Of one game with its numbers. A longer run of lines is cut into its games. */
const MOST_TOKENS = 3 * MAX_MOVES;
const LINES_A_PAUSE = 100;
const ENOUGH_TO_TELL = 8;

const LABEL = /^(?![a-z]\d)([^:\d][^:]{1,40}):\s/i;
const COMMENT = /^(#|\/\/)|^[-=_*]{3,}$/;
/** A point with a letter too many, its halves swapped, or a letter of another alphabet. */
const SLIP = /^([a-z]{2}\d\d?|\d\d?[a-z]|[\u0370-\u04ff]\d\d?)$/;

export function* gamesIn(lines: Iterable<Line>): Generator<readonly MoveLine[] | null> {
  let run: MoveLine[] = [];
  let tokenCount = 0;
  let prose: Line[] = [];
  let proseLength = 0;
  let effort = 0;
  for (const line of lines) {
    // A long line costs as much as many short ones.
    if ((effort += 1 + line.text.length / 100) > LINES_A_PAUSE) {
      effort = 0;
      yield null;
    }
    const moveLine = parseLine(line, run.length > 0 && prose.length === 0);
    if (!moveLine) {
      proseLength += line.text.length;
      if (prose.push(line) <= MAX_GAME_LINES && proseLength <= MAX_GAME_LENGTH) continue;
      yield* split(run);
      throw tooLong(prose[0].number);
    }
    const isOver = moveLine.startsGame || run.at(-1)?.tokens.at(-1)?.kind === 'score';
    const isScrap = prose.length === 1 && /^[a-z]{1,2}$/i.test(prose[0].text);
    // Numbers that go on carry a game over a comment.
    if (isOver || (prose.length > 0 && !isScrap && moveLine.tokens[0].kind !== 'number')) {
      yield* split(run);
      [run, tokenCount] = [[], 0];
    } else if (isScrap && run.length > 0) {
      run.push({
        ...moveLine,
        number: prose[0].number,
        tokens: tokenize(prose[0].text),
        points: [],
      });
    }
    [prose, proseLength] = [[], 0];
    run.push(moveLine);
    if ((tokenCount += moveLine.tokens.length) > MOST_TOKENS) {
      const games = split(run);
      if (games.length === 1) throw tooLong(run[0].number);
      // The last few wait, so that the layout can still be told from them.
      run = games.splice(-Math.min(ENOUGH_TO_TELL, games.length >> 1)).flat();
      tokenCount = run.reduce((sum, { tokens }) => sum + tokens.length, 0);
      yield* games;
    }
  }
  yield* split(run);
}

/** Null for prose. */
function parseLine({ number, text }: Line, followsMoves: boolean): MoveLine | null {
  if (COMMENT.test(text)) return null;
  const [prefix = '', label = ''] = LABEL.exec(text) ?? [];
  const tokens = tokenize(text.slice(prefix.length));
  const points = tokens.filter(isPoint).map((token) => token.text);
  const isColor = /^(black|white)\b/i.test(label);
  // "Opening: D4" names no move.
  const isField = label !== '' && points.length === 1 && !/^(black|white|moves?)$/i.test(label);
  if (tokens.length === 0 || isField || !holdsMoves(tokens, followsMoves)) return null;
  const [{ kind, text: first }] = tokens;
  return {
    number,
    tokens,
    points,
    startsGame:
      kind === 'number' ? Number(first) === 1 : label !== '' && !isColor && points.length > 0,
    isOneColor: isColor && points.length > 1,
  };
}

/** A line with a slip in it still counts, so that the slip is reported and not skipped. */
function holdsMoves(tokens: readonly Token[], followsMoves: boolean): boolean {
  const words = tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
  if (words.length === 0) {
    const isScore = followsMoves && tokens.length === 1 && tokens[0].kind === 'score';
    return isScore || tokens.some(({ kind }) => kind === 'move');
  }
  const [first, second] = tokens;
  const points = tokens.filter(isPoint).length;
  if (points > words.length || words.some((word) => /([a-z]\d{1,2}){3}/.test(word))) return true;
  const isNumbered = first.kind === 'number' && second !== undefined;
  if (isPoint(second) && (isNumbered || isPoint(first))) return true;
  if (tokens.length <= 2 && tokens.every((token) => isPoint(token) || SLIP.test(token.text)))
    return true;
  const isGarbled = tokens.length === 1 && /^[a-z]{1,2}\d/.test(first.text);
  const isHalfRight = tokens.length <= 3 && points > 0 && (isNumbered || isPoint(first));
  return followsMoves && (isGarbled || isHalfRight);
}

/** One game repeats no point, however it is wrapped. Games, one a paragraph or a line, soon do. */
function split(run: readonly MoveLine[]): (readonly MoveLine[])[] {
  const paragraphs: MoveLine[][] = [];
  for (const [index, line] of run.entries()) {
    if (index === 0 || line.number > run[index - 1].number + 1) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line);
  }
  const byLine = (lines: readonly MoveLine[]): (readonly MoveLine[])[] => {
    const parts = lines.map((line) => [line]);
    return areGames(parts) ? parts : [lines];
  };
  if (areGames(paragraphs)) return paragraphs.flatMap(byLine);
  return run.length > 0 ? byLine(run) : [];
}

function areGames(parts: readonly (readonly MoveLine[])[]): boolean {
  const lists = parts.map((part) => part.flatMap(({ points }) => points));
  const all = lists.flat();
  if (parts.length < 2 || all.length < 3 * parts.length) return false;
  if (parts.some(([{ tokens }], index) => index > 0 && tokens[0].kind === 'number')) return false;
  if (lists.every(([first]) => first === lists[0][0])) return true;
  if (all.length - new Set(all).size < 2) return false;
  // Within a wrapped game, a line shares nothing with the next.
  const overlapsNext = lists.slice(0, -1).map((points, index) => {
    const next = new Set(lists[index + 1]);
    return points.some((point) => next.has(point));
  });
  if (shareOf(overlapsNext) > 0.5) return true;
  const longest = Math.max(...lists.map(({ length }) => length));
  const ofFullLines = overlapsNext.filter((_, index) => lists[index].length >= 0.8 * longest);
  const looksWrapped =
    longest >= 5 && 2 * ofFullLines.length >= overlapsNext.length && shareOf(ofFullLines) < 0.15;
  return parts.length >= ENOUGH_TO_TELL && !looksWrapped;
}

const shareOf = (flags: readonly boolean[]): number => flags.filter(Boolean).length / flags.length;
