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
    const playing = AbortSignal.any([signal, this.playback.signal]);
    // Each move redraws the buttons, which would lose a press that has begun and not yet ended.
    let isPressing = false;
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => (isPressing = true), { signal: playing });
    for (const type of ['pointerup', 'pointercancel', 'keyup'])
      addEventListener(type, () => (isPressing = false), { signal: playing });
    repeat(PLAYBACK_MS, playing, () => {
      if (isPressing) return;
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
