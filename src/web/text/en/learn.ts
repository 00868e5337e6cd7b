export const learn = {
  more: 'More',
  tournaments: 'Tournaments',
  analysis: 'Analysis',
  studies: 'Studies',
  puzzles: 'Puzzles',
  about: {
    tournaments: 'Run or follow a Swiss or a round robin, online or over the board.',
    analysis: 'Try any move, with the engine and the opening explorer beside the board.',
    studies: 'Trees of moves with notes. Write your own, or open an SGF or RenLib file.',
    puzzles: 'Find the forced wins that came up in real games.',
    leaderboard: 'The players with the highest ratings.',
  },
};
