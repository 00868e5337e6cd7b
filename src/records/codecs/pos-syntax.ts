/**
 * Separates the games in a move list from each other and from surrounding text. The format marks no
 * boundaries, so in doubt lines are kept together: two games wrongly joined are refused when
 * replayed, whereas both halves of a game wrongly split would be accepted.
 */
import { MAX_MOVES } from '../../rules/rule-set';
import { type Line, MAX_GAME_LENGTH, MAX_GAME_LINES, tooLong } from '../lines';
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
    // A lone point in brackets is a move only among others like it.
    const followsHeading =
      run.at(-1)?.mayBeHeading && !run.at(-2)?.mayBeHeading && !/^[([{（【]/.test(line.text);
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

/** Text between moves ends the game, unless the next move is numbered or is marked as White's. */
const continuesGame = ({ isNumbered, tokens: [first] }: MoveLine): boolean =>
  isNumbered || (first.kind === 'color' && colorOfMark(first) === 'white');

const endsWithResult = (line?: MoveLine): boolean =>
  line?.tokens.findLast(({ kind }) => kind !== 'comment')?.kind === 'result';

function isResultInWords({ text }: Line): boolean {
  const tokens = text.length < 80 ? tokenize(text) : [];
  return tokens.length > 0 && tokens.every((token) => token.kind === 'result' && !isScore(token));
}
