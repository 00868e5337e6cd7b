/** A place in a finished game, or in a proved win that branches off it. */
import { type Color, type Game, otherColor, type ReviewedMove } from '../api/types';
import type { Scene, Stone } from '../board/scene';
import { repeat } from '../timers';

export const WIN_KINDS = ['missedWin', 'allowedWin'] as const;
export type WinKind = (typeof WIN_KINDS)[number];

interface Branch {
  /** How many of the game's moves come before it. */
  readonly after: number;
  readonly winner: Color;
  readonly stones: readonly Stone[];
  shown: number;
}

const PLAYBACK_MS = 650;

const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

export class Replay {
  /** How many of the game's moves are on the board. */
  number: number;
  branch: Branch | null = null;
  private playback = new AbortController();

  constructor(
    private readonly game: Game,
    private readonly signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    this.number = game.moves.length;
  }

  goTo(number: number): void {
    this.playback.abort();
    this.branch = null;
    this.number = clamp(number, this.game.moves.length);
    this.onChange();
  }

  /** Moves along the branch if there is one, and otherwise along the game. */
  step(by: number): void {
    if (!this.branch) return this.goTo(this.number + by);
    this.playback.abort();
    this.branch.shown = clamp(this.branch.shown + by, this.branch.stones.length);
    this.onChange();
  }

  /** A missed win starts in place of the move, and an allowed one with the reply to it. */
  playOut(move: ReviewedMove, kind: WinKind): void {
    const isMissed = kind === 'missedWin';
    const winner = isMissed ? move.color : otherColor(move.color);
    const stones = (move[kind] ?? []).map((point, index) => ({
      point,
      color: index % 2 === 0 ? winner : otherColor(winner),
      label: `${index + 1}`,
    }));
    const branch = { after: move.number - (isMissed ? 1 : 0), winner, stones, shown: 1 };
    this.playback.abort();
    this.playback = new AbortController();
    this.branch = branch;
    this.onChange();
    repeat(PLAYBACK_MS, AbortSignal.any([this.signal, this.playback.signal]), () => {
      if (branch.shown >= stones.length) return this.playback.abort();
      branch.shown++;
      this.onChange();
    });
  }

  get scene(): Scene {
    const { branch, number } = this;
    const { moves, result } = this.game;
    if (branch)
      return { stones: [...moves.slice(0, branch.after), ...branch.stones.slice(0, branch.shown)] };
    const stones = moves.slice(0, number);
    const winningLine = number === moves.length ? result?.line : [];
    return { stones, lastMove: stones.at(-1)?.point, winningLine };
  }
}
