export const review = {
  steps: { first: 'First move', back: 'Previous move', on: 'Next move', last: 'Last move' },
  start: 'Step through the game with ← and →.',
  move: (number: number, color: string, point: string): string => `${number}. ${color} ${point}`,
  ask: 'Review this game',
  working: 'The engine is going through the game…',
  chart: "Black's chance to win, move by move",
  chance: (percent: number): string => `Black's chance is about ${percent}%.`,
  proved: (color: string): string => `${color} has a proved win.`,
  notJudged: 'The colours could still be swapped, so this stone is not judged.',
  accuracy: (percent: number): string => `Accuracy ${percent}%`,
  judgements: {
    opening: 'Opening',
    best: 'Best',
    good: 'Good',
    inaccuracy: 'Inaccuracy',
    mistake: 'Mistake',
    blunder: 'Blunder',
  },
  better: (point: string): string => `${point} was better.`,
  turningPoint: 'Turning point',
  mistakes: 'Mistakes',
  noMistakes: 'The engine found no mistakes.',
  wins: { missedWin: 'Missed a win', allowedWin: 'Allowed a win' },
  showLine: {
    variation: 'Show better line',
    missedWin: 'Show missed win',
    allowedWin: 'Show allowed win',
  },
  line: (color: string, shown: number, length: number): string =>
    `${color} wins by force: ${shown} of ${length}`,
  betterLine: (color: string, shown: number, length: number): string =>
    `Better for ${color}: ${shown} of ${length}`,
  aboutLine: {
    variation: (number: number, point: string): string =>
      `What the engine expects instead of ${point} at move ${number}. It is not a proof.`,
    missedWin: (number: number, point: string): string =>
      `A proved win, instead of ${point} at move ${number}.`,
    allowedWin: (number: number, point: string): string =>
      `A proved win, after ${point} at move ${number}.`,
  },
  leaveLine: 'Back to the game',
  round: (round: string): string => `Round ${round}`,
  colorsUnknown: 'The file does not say who had Black.',
  analyse: 'Analyse this position',
  puzzle: (number: number, color: string): string => `Puzzle: ${color} to win at move ${number}`,
  files: {
    record: 'Download SGF',
    reviewed: 'SGF with the review',
    picture: (number: number): string => `Picture of move ${number}`,
    animation: 'Animated GIF',
  },
};
