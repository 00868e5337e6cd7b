/** A place in a finished game, or in a line of its review that branches off it. */
import { type Game, otherColor, type ReviewedMove } from '../api/types';
import type { Scene } from '../board/scene';
import { clamp, Line } from './line';

/** These two are proofs, while a `variation` is only what the engine expects. */
export const WIN_KINDS = ['missedWin', 'allowedWin'] as const;
export type LineKind = (typeof WIN_KINDS)[number] | 'variation';

interface Branch {
  readonly kind: LineKind;
  /** How many of the game's moves come before it. */
  readonly after: number;
  readonly line: Line;
}

export class Replay {
  /** How many of the game's moves are on the board. */
  number: number;
  branch: Branch | null = null;

  constructor(
    private readonly game: Game,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    this.number = game.moves.length;
  }

  goTo(number: number): void {
    this.branch?.line.stop();
    this.branch = null;
    this.number = clamp(number, this.game.moves.length);
    this.onChange();
  }

  /** Moves along the branch if there is one, and otherwise along the game. */
  step(by: number): void {
    if (this.branch) this.branch.line.step(by);
    else this.goTo(this.number + by);
  }

  leaveLine(): void {
    this.goTo(this.number);
  }

  /** An allowed win starts with the reply to the move, and the other lines in its place. */
  playOut(move: ReviewedMove, kind: LineKind): void {
    const isReply = kind === 'allowedWin';
    const color = isReply ? otherColor(move.color) : move.color;
    const line = new Line(move[kind] ?? [], color, this.signal, this.onChange);
    this.branch?.line.stop();
    this.branch = { kind, after: move.number - (isReply ? 0 : 1), line };
    this.onChange();
  }

  get scene(): Scene {
    const { branch, number } = this;
    const { moves, result } = this.game;
    if (branch) return { stones: [...moves.slice(0, branch.after), ...branch.line.stones] };
    const stones = moves.slice(0, number);
    const winningLine = number === moves.length ? result?.line : [];
    return { stones, lastMove: stones.at(-1)?.point, winningLine };
  }
}
