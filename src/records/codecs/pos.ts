/** Move lists, such as `h8i9j10` or `1. h8 i9 2. j10`. */
import { PASS } from '../../rules/point';
import { MAX_MOVES } from '../../rules/rule-set';
import { linesOf } from '../lines';
import { parseMoves, type Token, tokenize } from '../move-text';
import { type Entry, entryOf, type ExportCodec, unreadable } from '../record';
import { Refusal } from '../../game/refusal';
import { parseResult } from '../wording';

interface MoveLine {
  readonly number: number;
  readonly tokens: readonly Token[];
}

export const pos: ExportCodec = {
  signature: /(?<![a-z])[a-z]\d|pass|--|[ａ-ｚ][０-９]/i,
  extension: 'pos',
  mediaType: 'text/plain',
  read,
  write({ moves }) {
    const separator = moves.some(({ point }) => point === PASS) ? ' ' : '';
    return `${moves.map(({ point }) => point).join(separator)}\n`;
  },
};

/** A game ends at a line of prose, at a score, or where the numbers start again. */
function* read(text: Iterable<string>): Generator<Entry> {
  let run: MoveLine[] = [];
  let tokenCount = 0;
  let isGamePerLine = false;
  function* endRun(): Generator<Entry> {
    isGamePerLine ||= holdsSeveralGames(run);
    yield* isGamePerLine
      ? run.map((line) => parseGame([line]))
      : run.length > 0
        ? [parseGame(run)]
        : [];
    run = [];
    tokenCount = 0;
  }

  for (const { number, text: line } of linesOf(text)) {
    const tokens = tokenize(line.replace(/^[^:\d][^:]{1,40}:\s/, ''));
    const isMoves = isMoveLine(tokens, line, run.length > 0);
    if (!isMoves || (tokens[0].kind === 'number' && Number(tokens[0].text) === 1)) yield* endRun();
    if (!isMoves) continue;
    run.push({ number, tokens });
    tokenCount += tokens.length;
    if (isGamePerLine || tokens.at(-1)?.kind === 'score' || tokenCount > 3 * MAX_MOVES)
      yield* endRun();
  }
  yield* endRun();
}

/** A line with a slip in it still counts, so that the slip is reported and not skipped. */
function isMoveLine(tokens: readonly Token[], line: string, followsMoves: boolean): boolean {
  if (/^(#|\/\/)|^[-=_*\s]{3,}$/.test(line)) return false;
  const count = (kind: Token['kind']): number =>
    tokens.filter((token) => token.kind === kind).length;
  const [moves, words] = [count('move'), count('word')];
  if (moves > 0 && (moves > words || (followsMoves && moves === words))) return true;
  const isSlip = ({ kind, text }: Token): boolean =>
    kind === 'word' && /^[a-z]{0,2}\d/.test(text) && !/^\d+$/.test(text);
  if (tokens.some((token) => isSlip(token) && /([a-z]\d+){2}/.test(token.text))) return true;
  const isNumbered = tokens[0]?.kind === 'number' && /^\d+[.)]\s*[a-z]/i.test(line) && words <= 2;
  return (
    followsMoves &&
    (isNumbered || (tokens.length === 1 && (isSlip(tokens[0]) || tokens[0].kind === 'score')))
  );
}

/** One game wrapped over lines repeats no point; games, one a line, soon do. */
function holdsSeveralGames(run: readonly MoveLine[]): boolean {
  const pointsOf = ({ tokens }: MoveLine): string[] =>
    tokens.filter(({ kind, text }) => kind === 'move' && /\d/.test(text)).map(({ text }) => text);
  const lines = run.map(pointsOf);
  const repeats = (points: readonly string[]): number => points.length - new Set(points).size;
  if (
    lines.length < 2 ||
    lines.flat().length < 3 * lines.length ||
    run[1].tokens[0].kind === 'number'
  )
    return false;
  return repeats(lines.flat()) > 1 || lines.every(([first]) => first === lines[0][0]);
}

function parseGame(lines: readonly MoveLine[]): Entry {
  const tokens = lines.flatMap((line) => line.tokens);
  const score = tokens.find(({ kind }) => kind === 'score');
  const entry = entryOf(() => ({
    rules: null,
    size: null,
    moves: parseMoves(tokens),
    result: parseResult(score?.text ?? ''),
  }));
  return entry instanceof Refusal
    ? unreadable(`From line ${lines[0].number}. ${entry.message}`)
    : entry;
}
