import type { Words } from '../en';

export const learn: Words['learn'] = {
  more: '更多',
  tournaments: '比赛',
  analysis: '分析',
  studies: '研究',
  puzzles: '习题',
  about: {
    tournaments: '举办或观看瑞士制、循环赛，线上线下均可。',
    analysis: '随意摆棋，同时参考引擎和开局库。',
    studies: '带注释的变化树。可以自己编写，也可以打开 SGF 或 RenLib 文件。',
    puzzles: '找出实战中出现过的必胜着法。',
    leaderboard: '等级分最高的棋手。',
  },
};
