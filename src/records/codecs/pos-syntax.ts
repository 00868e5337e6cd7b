/**
 * Separates the games in a move list from each other and from surrounding text. The format marks no
 * boundaries, so in doubt lines are kept together: two games wrongly joined are refused when
 * replayed, whereas both halves of a game wrongly split would be accepted.
 */
import { MAX_MOVES } from '../../rules/rule-set';
import { type Line, MAX_GAME_LENGTH, MAX_GAME_LINES, tooLong } from '../lines';
import { parseResult } from '../metadata';
import { colorOfMark } from '../move-text';
import { isScore, type Token, tokenize } from '../move-tokens';
import { hasLinkWithMoves } from './link';
import { GAMES_TO_DETECT_LAYOUT, split } from './pos-layout';
import { type MoveLine, parseLine } from './pos-line';

/**
 * The most tokens in one game, move numbers included. A longer run of lines is split into games.
 */
const MAX_TOKENS = 3 * MAX_MOVES;
/** A game may state its result in several ways, as in "resign", "Black wins" and "1-0". */
const MAX_RESULTS = 3;
const LINES_BETWEEN_YIELDS = 100;
const LONGEST_RESULT_LINE = 80;
const CENTER = 'h8';
const COMMENT: Token = { kind: 'comment', text: '' };

export function* gamesIn(lines: Iterable<Line>): Generator<readonly MoveLine[] | null> {
  let run: MoveLine[] = [];
  let tokenCount = 0;
  let prose: Line[] = [];
  let proseLength = 0;
  let linesSinceYield = 0;
  let resultsAreTitles: boolean | undefined;
  for (const line of lines) {
    // A long line costs as much as many short ones.
    if ((linesSinceYield += 1 + line.text.length / 100) > LINES_BETWEEN_YIELDS) {
      linesSinceYield = 0;
      yield null;
    }
    const above = prose.length === 0 ? run.at(-1) : undefined;
    const moveLine = parseLine(line, above);
    const isResult = moveLine?.tokens.every(({ kind }) => kind === 'result') ?? false;
    if (!moveLine || (resultsAreTitles && isResultInWords(line))) {
      if (above && !resultsAreTitles && startsWithResult(line))
        run[run.length - 1] = { ...above, tokens: [...above.tokens, COMMENT] };
      proseLength += line.text.length;
      if (prose.push(line) <= MAX_GAME_LINES && proseLength <= MAX_GAME_LENGTH) continue;
      yield* split(run);
      throw tooLong(prose[0].number);
    }
    // Where "Black wins" stands above the first game, such a line belongs to the game below it.
    resultsAreTitles ??= prose.some(isResultInWords);
    if (above && isResult && above.tokens.at(-MAX_RESULTS)?.kind !== 'result') {
      run[run.length - 1] = { ...above, tokens: [...above.tokens, ...moveLine.tokens] };
      continue;
    }
    const followsHeading = endsWithHeading(run, line, moveLine);
    if (followsHeading) run.pop();
    const isOver = followsHeading || moveLine.startsGame || endsWithResult(run.at(-1));
    const isStrayLetters = prose.length === 1 && /^[a-z]{1,2}$/i.test(prose[0].text);
    const isGoingOn = !isOver && run.length > 0 && continuesGame(moveLine);
    // A link with moves may be the start of this game, cut off by a line break.
    const dropsText = isGoingOn
      ? prose.length > 0
      : prose.some(({ text }) => hasLinkWithMoves(text));
    if (isOver || (prose.length > 0 && !isStrayLetters && !isGoingOn)) {
      yield* split(run);
      [run, tokenCount] = [[], 0];
    } else if (isStrayLetters && run.length > 0) {
      run.push({
        ...moveLine,
        number: prose[0].number,
        tokens: [{ kind: 'word', text: prose[0].text.toLowerCase() }],
        points: [],
      });
    }
    [prose, proseLength] = [[], 0];
    run.push(dropsText ? { ...moveLine, tokens: [COMMENT, ...moveLine.tokens] } : moveLine);
    if ((tokenCount += moveLine.tokens.length) > MAX_TOKENS) {
      const games = split(run);
      if (games.length === 1) throw tooLong(run[0].number);
      // The last few games are held back, so that there are enough to detect the layout of the
      // lines that follow.
      run = games.splice(-Math.min(GAMES_TO_DETECT_LAYOUT, games.length >> 1)).flat();
      tokenCount = run.reduce((sum, { tokens }) => sum + tokens.length, 0);
      yield* games;
    }
  }
  yield* split(run);
}

/** Whether the last line of `run` is not a move, but the title of the game that `next` starts. */
function endsWithHeading(run: readonly MoveLine[], { text }: Line, next: MoveLine): boolean {
  const [before, last] = [run.at(-2), run.at(-1)];
  if (!last) return false;
  // A lone point in brackets is a move only among others like it.
  if (last.mayBeHeading) return !before?.mayBeHeading && !/^[([{<（【〈〔＜]/.test(text);
  // Openings have titles such as "D4 (Kagetsu)", which look like a move with a remark.
  const isAnnotatedPoint = last.tokens.map(({ kind }) => kind).join() === 'move,comment';
  const startsParagraph = !before || last.number > before.number + 1;
  const opensGame = next.startsGame || (next.points.length > 1 && next.points[0] === CENTER);
  return isAnnotatedPoint && startsParagraph && opensGame;
}

/** A sentence such as "Black wins because White left" may be about the game above it or below it. */
function startsWithResult({ text }: Line): boolean {
  const [first] = tokenize(text.slice(0, LONGEST_RESULT_LINE));
  return first?.kind === 'result' && parseResult(first.text) !== null;
}

/** Text between moves ends the game, unless the next move is numbered or is marked as White's. */
const continuesGame = ({ isNumbered, tokens: [first] }: MoveLine): boolean =>
  isNumbered || (first.kind === 'color' && colorOfMark(first) === 'white');

const endsWithResult = (line?: MoveLine): boolean =>
  line?.tokens.findLast(({ kind }) => kind !== 'comment')?.kind === 'result';

function isResultInWords({ text }: Line): boolean {
  const tokens = text.length < LONGEST_RESULT_LINE ? tokenize(text) : [];
  return tokens.length > 0 && tokens.every((token) => token.kind === 'result' && !isScore(token));
}
