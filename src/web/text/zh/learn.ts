import type { Words } from '../en';

export const learn: Words['learn'] = {
  more: '更多',
  analysis: '分析',
  studies: '研究',
  puzzles: '习题',
  about: {
    analysis: '随意摆棋，同时参考引擎和开局库。',
    studies: '带注释的变化树。可以自己编写，也可以打开 SGF 或 RenLib 文件。',
    puzzles: '找出实战中出现过的必胜着法。',
    leaderboard: '等级分最高的棋手。',
  },
};
