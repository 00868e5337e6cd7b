/**
 * Finds a win by continuous fours (VCF), of any length. Given enough nodes it misses none.
 *
 * A crowded board can hold dozens of unrelated fours, with millions of combinations. Two things keep
 * those from hiding a win. The search goes in rounds, each of which allows more jumps to a four that
 * does not build on the last one. And it leaves out the fours that cannot contribute to a win, until
 * it meets a counter-four or a forbidden point, which such a four might remove.
 */
import { Budget, type Limits } from '../budget';
import { hopelessMove } from '../moves';
import { findFour, listDefences, listFours } from '../position/forcing';
import { Layout, LINE_BETWEEN, otherSide, STEPS } from '../position/geometry';
import type { Position } from '../position/position';
import { Shape } from '../position/shapes';
import { Threat } from '../position/threats';
import { FailureTable } from './failure-table';
import { findUsefulCells } from './useful-cells';

export interface FoursOptions extends Limits {
  /** If given, the first move must be one of these cells. */
  readonly among?: readonly number[];
}

export interface FoursResult {
  /**
   * Both sides' moves up to the five, starting with the side to move, or null if no win was found.
   */
  readonly line: readonly number[] | null;
  /** False if the limits ended the search before it had an answer. */
  readonly isSettled: boolean;
  readonly nodes: number;
}

/**
 * Each round of the search limits the total cost of the fours in a line; that limit is its
 * allowance. This gives the cost of one four, or `Infinity` for a four that is never tried.
 */
type Pricing = (cell: number, lastFour: number) => number;

/** Each of the two attempts to shorten a win may take this many nodes. */
const SHORTENING_NODES = 3000;
/** An allowance that no line uses up. */
const UNLIMITED = 4 * Layout.Cells;

export class FoursSolver {
  private readonly failures = new FailureTable();
  private readonly list = new Int32Array(Layout.Cells);
  /**
   * Maps each position along the last winning line to the rest of that line, so that the engine can
   * finish a win even if it has too little time to find it again.
   */
  private readonly lastWin = new Map<string, readonly number[]>();
  private budget = new Budget({});
  private among: readonly number[] | undefined;
  private priceOf: Pricing = () => 0;
  /**
   * How many lines were abandoned for exceeding the allowance. If a search fails without any, a
   * larger allowance cannot help.
   */
  private cutoffs = 0;
  /** Whether a counter-four or a forbidden point has stopped a four that would have been tried. */
  private metObstacle = false;

  constructor(private readonly position: Position) {}

  solve(options: FoursOptions): FoursResult {
    const { position } = this;
    const { among } = options;
    const five = findFour(position, position.side, Threat.Five);
    const known = five === Layout.NoCell ? this.lastWin.get(this.key()) : [five];
    if (known && (!among || among.includes(known[0])))
      return { line: known, isSettled: true, nodes: 0 };
    if (five !== Layout.NoCell || !position.hasFours(position.side))
      return { line: null, isSettled: true, nodes: 0 };

    this.among = among;
    const budget = (this.budget = new Budget(options));
    let line = this.findAnyWin();
    let { nodes } = budget;
    if (!line) return { line, isSettled: !budget.isSpent, nodes };

    // The first attempt only drops needless fours from the line. The second looks everywhere.
    const onLine = new Set(line);
    for (const pricing of [(cell: number) => (onLine.has(cell) ? 1 : Infinity), () => 1]) {
      this.budget = new Budget({ ...options, nodes: SHORTENING_NODES });
      line = this.findShorterWin(line, pricing) ?? line;
      nodes += this.budget.nodes;
    }
    this.remember(line);
    return { line, isSettled: true, nodes };
  }

  forget(): void {
    this.lastWin.clear();
  }

  private findAnyWin(): number[] | null {
    // First try only chains in which each four builds on the one before. That settles most
    // positions in less time than `findUsefulCells` takes.
    this.begin((cell, lastFour) => (this.buildsOn(cell, lastFour) ? 0 : 1));
    this.cutoffs = 0;
    const chain = this.attack(0, Layout.NoCell);
    if (chain || this.cutoffs === 0 || this.budget.isSpent) return chain?.reverse() ?? null;

    const { isUseful, mayTrap } = findUsefulCells(this.position);
    if (!isUseful.includes(1)) return null;
    let triesAll = mayTrap;
    this.begin((cell, lastFour) => {
      if (!isUseful[cell] && !triesAll) return Infinity;
      if (this.buildsOn(cell, lastFour)) return 0;
      return isUseful[cell] ? 1 : 2;
    });
    for (let allowance = 1; !this.budget.isSpent; allowance += 1 + (allowance >> 2)) {
      this.cutoffs = 0;
      const line = this.attack(allowance, Layout.NoCell);
      if (line) return line.reverse();
      if (this.metObstacle && !triesAll) {
        triesAll = true;
        this.failures.clear();
      } else if (this.cutoffs === 0) break;
    }
    return null;
  }

  private findShorterWin(line: readonly number[], pricing: Pricing): number[] | null {
    this.begin(pricing);
    for (let fours = 1; 2 * fours + 1 < line.length && !this.budget.isSpent; fours++) {
      const shorter = this.attack(fours, Layout.NoCell);
      if (shorter) return shorter.length < line.length ? shorter.reverse() : null;
    }
    return null;
  }

  private begin(pricing: Pricing): void {
    this.priceOf = pricing;
    this.metObstacle = false;
    this.failures.clear();
  }

  /** The winning line, last move first. `lastFour` is `NoCell` at the root. */
  private attack(allowance: number, lastFour: number): number[] | null {
    const { position, failures, budget } = this;
    const { side } = position;
    const failedWith = failures.allowanceAt(position);
    if (failedWith >= allowance) {
      if (failedWith < UNLIMITED) this.cutoffs++;
      return null;
    }
    const isRoot = lastFour === Layout.NoCell;
    const among = isRoot ? this.among : undefined;
    const answers = position.count(otherSide(side), Threat.Five) > 0 ? this.blocks() : undefined;
    const { cutoffs } = this;
    for (const cell of this.foursStrongestFirst()) {
      if (among?.includes(cell) === false) continue;
      let price = this.priceOf(cell, lastFour);
      // A four that the defender or the caller demands is tried even if it builds nothing.
      if (price === Infinity && (among ?? answers)?.includes(cell)) price = 1;
      if (price === Infinity) continue;
      if (answers?.includes(cell) === false) this.metObstacle ||= !isRoot;
      else if (position.isForbidden(cell, side)) this.metObstacle = true;
      else if (price > allowance) this.cutoffs++;
      else {
        budget.countNode();
        position.play(cell);
        const line = this.defend(allowance - price, cell);
        position.undo();
        line?.push(cell);
        if (line || budget.isSpent) return line;
      }
    }
    failures.store(position, this.cutoffs === cutoffs ? UNLIMITED : allowance);
    return null;
  }

  /**
   * Returns a winning line, last move first, only if every block loses. Only caro allows more than
   * one block, and the line follows the one that resists longest.
   */
  private defend(allowance: number, four: number): number[] | null {
    const { position } = this;
    let longest: number[] | null = null;
    for (const block of this.blocks()) {
      if (position.isForbidden(block, position.side)) continue;
      this.budget.countNode();
      position.play(block);
      const line = this.attack(allowance, four);
      position.undo();
      if (!line) return null;
      line.push(block);
      if (!longest || line.length > longest.length) longest = line;
    }
    if (longest) return longest;
    const lastDefence = hopelessMove(position);
    position.play(lastDefence);
    const five = findFour(position, position.side, Threat.Five);
    position.undo();
    return [five, lastDefence];
  }

  /** The cells that stop all the fives of the side that is waiting. */
  private blocks(): number[] {
    const { position } = this;
    const other = otherSide(position.side);
    if (position.tables.rules === 'caro')
      return this.listed(listDefences(position, Threat.Five, this.list, 0));
    return position.count(other, Threat.Five) > 1 ? [] : [findFour(position, other, Threat.Five)];
  }

  private foursStrongestFirst(): number[] {
    const { position } = this;
    const { side } = position;
    return this.listed(listFours(position, side, Threat.Four, this.list, 0)).sort(
      (a, b) => position.threatAt(b, side) - position.threatAt(a, side),
    );
  }

  private listed(end: number): number[] {
    const cells: number[] = [];
    for (let index = 0; index < end; index++) cells.push(this.list[index]);
    return cells;
  }

  /** Whether a four on `cell` is the first, answers a counter-four, or is made with `lastFour`. */
  private buildsOn(cell: number, lastFour: number): boolean {
    const { position } = this;
    if (lastFour === Layout.NoCell || position.count(otherSide(position.side), Threat.Five) > 0)
      return true;
    const direction = LINE_BETWEEN[Layout.Cells + cell - lastFour] - 1;
    if (direction < 0 || Math.abs(cell - lastFour) > 4 * STEPS[direction]) return false;
    const shape: Shape = (position.shapesAt(cell, position.side) >> (4 * direction)) & 15;
    return shape >= Shape.Four;
  }

  private remember(line: readonly number[]): void {
    const { position, lastWin } = this;
    lastWin.clear();
    for (let ply = 0; ply < line.length - 1; ply++) {
      if (ply % 2 === 0) lastWin.set(this.key(), line.slice(ply));
      position.play(line[ply]);
    }
    for (let ply = 1; ply < line.length; ply++) position.undo();
  }

  private key(): string {
    return `${this.position.hashLow} ${this.position.hashHigh}`;
  }
}
