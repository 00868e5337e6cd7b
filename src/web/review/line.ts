/** Moves that were not played, as numbered stones. They appear one by one until the visitor steps. */
import { type Color, otherColor } from '../api/types';
import type { Stone } from '../board/scene';
import { repeat } from '../timers';

const PLAYBACK_MS = 650;

export const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, value));

export const alternate = (points: readonly string[], first: Color): Stone[] =>
  points.map((point, index) => ({ point, color: index % 2 === 0 ? first : otherColor(first) }));

export class Line {
  /** How many of its moves are on the board. */
  shown = 1;
  private readonly playback = new AbortController();

  constructor(
    readonly points: readonly string[],
    readonly firstColor: Color,
    signal: AbortSignal,
    private readonly onChange: () => void,
  ) {
    repeat(PLAYBACK_MS, AbortSignal.any([signal, this.playback.signal]), () => {
      if (this.shown >= points.length) return this.stop();
      this.shown++;
      onChange();
    });
  }

  step(by: number): void {
    this.stop();
    this.shown = clamp(this.shown + by, this.points.length);
    this.onChange();
  }

  stop(): void {
    this.playback.abort();
  }

  get stones(): Stone[] {
    return alternate(this.points.slice(0, this.shown), this.firstColor).map((stone, index) => ({
      ...stone,
      label: `${index + 1}`,
    }));
  }
}
