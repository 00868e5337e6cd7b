export interface Level {
  readonly level: number;
  readonly summary: string;
  /** The default limit for a move. */
  readonly timeMs: number;
  /**
   * The maximum search depth in plies. At 0 there is no search, and the move is picked by its
   * ordering score plus noise.
   */
  readonly depth?: number;
  readonly nodes?: number;
  /** The size of the random error in judging a move, in points. */
  readonly noise: number;
}

/** Limits in nodes keep a level the same on any machine. Every level sees a four and an open three. */
export const LEVELS: readonly Level[] = [
  {
    level: 1,
    summary: 'Blocks fours and open threes, and otherwise wanders.',
    timeMs: 100,
    depth: 0,
    noise: 950,
  },
  {
    level: 2,
    summary: 'Plays natural moves without looking ahead.',
    timeMs: 100,
    depth: 0,
    noise: 470,
  },
  {
    level: 3,
    summary: 'Looks one move ahead, and often misjudges.',
    timeMs: 100,
    depth: 1,
    noise: 460,
  },
  { level: 4, summary: 'Sees short combinations.', timeMs: 200, depth: 2, noise: 215 },
  { level: 5, summary: 'Sees most attacks coming.', timeMs: 300, nodes: 250, noise: 25 },
  { level: 6, summary: 'Calculates long attacks.', timeMs: 500, nodes: 1000, noise: 12 },
  { level: 7, summary: 'Calculates deeply.', timeMs: 1000, nodes: 5000, noise: 6 },
  { level: 8, summary: 'Full strength, for as long as its time allows.', timeMs: 2000, noise: 0 },
];

export const TOP_LEVEL = LEVELS[LEVELS.length - 1];
export const DEFAULT_LEVEL = 4;
export const MAX_SEARCH_MS = 30_000;
