export interface TimeLeft {
  /** The cap on this move. */
  readonly moveMs: number;
  /** What is left for the whole game, if that is limited. */
  readonly gameMs: number | null;
  readonly incrementMs: number;
}

const MOVES_TO_PLAN_FOR = 20;

/** How long to think, leaving `reserveMs` for the answer to get back. */
export function thinkingTime({ moveMs, gameMs, incrementMs }: TimeLeft, reserveMs: number): number {
  const share =
    gameMs === null ? Infinity : Math.min(gameMs / MOVES_TO_PLAN_FOR + incrementMs, gameMs / 2);
  return Math.max(1, Math.min(moveMs, share) - reserveMs);
}
