import { count } from './count';

export const analysis = {
  /** Between a headline and its sentence. */
  colon: '. ',
  toMove: (color: string): string => `${color} to move`,
  moves: 'Moves',
  begin: 'Play on the board, or press a move below. ← and → step back and on.',
  clear: 'Clear',
  save: 'Save as a study',
  source: (players: string): string => `From the game ${players}`,
  backToGame: 'Back to the game’s moves',
  over: 'This line has ended',
  stepBack: 'Step back to try another move.',
  cut: (number: number): string => `The line stops before move ${number}`,
  endedEarlier: 'The game had ended by then.',
  badLink: [
    'That link cannot be read',
    'Its rules, size or moves are not valid, so the board is empty.',
  ] as [string, string],
  engine: {
    title: 'Engine',
    chance: (percent: number): string => `Black ${percent}%`,
    depth: (depth: number): string => `Chance to win, depth ${depth}`,
    longer: 'Think longer',
    decided: 'This position is decided, so there is nothing to search.',
  },
  explorer: {
    title: 'Opening explorer',
    filters: (chosen: string): string => `Games of: ${chosen}`,
    everyone: 'everyone',
    player: 'Exact player name',
    color: 'Colour',
    colors: { any: 'Either colour', black: 'As Black', white: 'As White' },
    mine: 'My games and imports',
    signInForMine: 'Sign in to explore your own games.',
    total: 'All',
    games: (games: number): string => count(games, 'game'),
    results: (black: number, draws: number, white: number): string =>
      `Black won ${black}, White won ${white}, ${draws} drawn`,
    reached: 'Games with this position',
    none: (board: string): string => `No game here has reached this position (${board}).`,
    notCounted: 'Games are not counted after a pass, or where one side has extra stones.',
    tooDeep: (moves: number): string => `The explorer covers the first ${moves} moves of a game.`,
    pending: (games: number): string => `${count(games, 'game')} still to be counted`,
    refresh: 'Refresh',
  },
};
