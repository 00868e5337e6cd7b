import type { Point } from '../rules/point';
import type { RuleName } from '../rules/rule-set';
import { FoursSolver } from './fours/solver';
import { cellOf, Layout } from './position/geometry';
import { Position } from './position/position';
import { Tables } from './position/tables';
import { type SearchOptions, type SearchResult, searchRoot } from './search/root';
import { Transpositions } from './search/transpositions';
import { Tree } from './search/tree';
import { TUNING, type Tuning } from './search/tuning';

/** Moves in turn from Black's first; null is a pass. */
export type MoveList = readonly (Point | null)[];

/**
 * Searches positions of one rule set and board size, and keeps what it learns for later searches.
 */
export class Engine {
  readonly position: Position;
  readonly table = new Transpositions();
  readonly fours: FoursSolver;
  private readonly tree: Tree;

  constructor(tables: Tables, size: number, tuning: Tuning = TUNING) {
    this.position = new Position(tables, size);
    this.fours = new FoursSolver(this.position);
    this.tree = new Tree(this.position, this.table, tuning);
  }

  setUp(moves: MoveList): void {
    while (this.position.moveCount > 0) this.position.undo();
    for (const move of moves) this.position.play(move ? cellOf(move) : Layout.NoCell);
  }

  /** After this, the same searches with node limits give the same results as a new engine's. */
  forget(): void {
    this.table.clear();
    this.fours.forget();
    this.tree.forget();
  }

  search(options: SearchOptions): SearchResult {
    return searchRoot(this.tree, options);
  }
}

const knownTables = new Map<RuleName, Tables>();

export function tablesFor(rules: RuleName): Tables {
  const tables = knownTables.get(rules) ?? new Tables(rules);
  knownTables.set(rules, tables);
  return tables;
}
