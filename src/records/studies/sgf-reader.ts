/**
 * Finds the trees of an SGF file by matching its parentheses. Unlike the reader of games, it need
 * not find its way again after a broken tree, because one of those fails the whole file.
 */
import { Refusal } from '../../errors/refusal';
import { MAX_COMMENT_LENGTH } from '../../study/limits';
import { isFirstInGame } from '../codecs/sgf-games';
import { describeStray } from '../codecs/sgf-syntax';
import { type Token, tokenize } from '../codecs/sgf-tokens';
import type { DecodedFile } from '../encoding';
import { unreadable } from '../record';
import { SgfTree } from './sgf-tree';
import { MAX_TREES_PER_FILE, type ReadStudy, type Steps, type StudyHints } from './study-file';

/** A character or a line end takes at most two code units, so a comment that is cut here is still over the limit. */
const MAX_VALUE_LENGTH = 2 * MAX_COMMENT_LENGTH + 2;
const TOKENS_PER_STEP = 1000;

const faultAt = (kind: 'broken_syntax' | 'cut_off', lineNumber: number, problem: string): Refusal =>
  unreadable(
    kind,
    `The SGF is ${kind === 'cut_off' ? 'cut off' : 'broken'} on line ${lineNumber}: ${problem}.`,
    { lineNumber },
  );

/** Between trees any other text is passed over, but a move there would be lost. */
const isMove = (token: Token): boolean =>
  token.type === 'value' && /^[BW]$/.test(token.name) && /^([a-z]{2})?$/i.test(token.text.trim());

class TreeFinder {
  private readonly studies: ReadStudy[] = [];
  private nodeCount = 0;
  private tree: SgfTree | null = null;
  private previous: Token | null = null;

  constructor(
    private readonly file: DecodedFile,
    private readonly hints: StudyHints,
    private readonly lineEnd: string,
  ) {}

  push(token: Token): void {
    if (!this.tree && this.previous?.type === 'open' && isFirstInGame(token))
      this.begin(token.line);
    if (this.tree) this.readInside(this.tree, token);
    else if (isMove(token))
      throw faultAt('broken_syntax', token.line, 'moves stand outside its "(;" and ")"');
    this.previous = token;
  }

  end(): ReadStudy[] {
    if (!this.tree) return this.studies;
    const problem = `the tree from line ${this.tree.line} has no closing ")"`;
    throw faultAt('cut_off', this.previous?.line ?? 1, problem);
  }

  private begin(line: number): void {
    if (this.studies.length === MAX_TREES_PER_FILE) {
      throw new Refusal(
        'payload_too_large',
        `The file has over ${MAX_TREES_PER_FILE} trees. Split it, or send a collection of games to POST /games/import.`,
        { kind: 'trees', limit: MAX_TREES_PER_FILE },
      );
    }
    this.tree = new SgfTree(line, this.hints, this.nodeCount);
    if (this.file.isGuessed) this.tree.warnings.add('encoding_guessed');
  }

  private readInside(tree: SgfTree, token: Token): void {
    if (token.type === 'value')
      tree.addValue(token.name, token.text.replaceAll(this.lineEnd, '\n'), token.line);
    else if (token.type === 'node') tree.endNode();
    else if (token.type === 'open') tree.beginVariation();
    else if (token.type === 'stray')
      throw faultAt('broken_syntax', token.line, describeStray(token.text, this.previous));
    else if (token.type === 'cut_value')
      throw faultAt('cut_off', token.line, `a value of ${token.name} has no closing "]"`);
    else if (tree.isInVariation) tree.endVariation();
    else this.finish(tree.end());
  }

  private finish(study: ReadStudy): void {
    this.studies.push(study);
    this.nodeCount += study.tree.nodeCount;
    this.tree = null;
  }
}

/** A lone carriage return ends a line only in a file without line feeds. Elsewhere it is part of its comment. */
export function* readSgfTrees(
  file: DecodedFile,
  hints: StudyHints,
  hasLineFeeds: boolean,
): Steps<ReadStudy[]> {
  const finder = new TreeFinder(file, hints, hasLineFeeds ? '\r\n' : '\r');
  for (const tokens of tokenize(file.text(), MAX_VALUE_LENGTH)) {
    for (const [index, token] of tokens.entries()) {
      if (index % TOKENS_PER_STEP === 0) yield;
      finder.push(token);
    }
    yield;
  }
  return finder.end();
}
