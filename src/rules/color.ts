export const COLORS = ['black', 'white'] as const;
export type Color = (typeof COLORS)[number];

export const opposite = (color: Color): Color => (color === 'black' ? 'white' : 'black');

/** A pass counts as a move, so the colours always alternate. */
export const colorAfter = (moveCount: number): Color => (moveCount % 2 === 0 ? 'black' : 'white');

export const COLOR_TITLES: Readonly<Record<Color, string>> = { black: 'Black', white: 'White' };
