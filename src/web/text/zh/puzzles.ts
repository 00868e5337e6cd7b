import type { Words } from '../en';

export const puzzles: Words['puzzles'] = {
  task: (color) => `${color}先胜`,
  hints: {
    vcf: (rules, moves) => `${rules}：连续冲四，${moves} 手可胜。`,
    vct: (rules, moves) => `${rules}：用活三和冲四连续进攻，${moves} 手可胜。`,
  },
  checking: '引擎正在计算…',
  reply: (point) => `正确。对方应 ${point}，请继续下到获胜。`,
  solved: '解出来了！',
  missed: '实战中，棋手错过了这个必胜。',
  found: '实战中，棋手也找到了必胜。',
  failed: '这手不对',
  wrongMove: (point) => `下 ${point} 之后，引擎算不出必胜。`,
  solution: (shown, length) => `答案：${shown}/${length}`,
  aboutSolution: '数字表示落子顺序。',
  takeBack: '再试一次',
  showSolution: '查看答案',
  giveUp: '放弃',
  restart: '从头再来',
  game: '查看实战',

  next: '下一题',
  lookAgain: '查找习题',
  kind: '类型',
  anyKind: '所有类型',
  kinds: { vcf: '连续冲四 VCF', vct: '连续进攻 VCT' },
  mine: '只用我的对局和导入的棋谱',
  none: '还没有习题',
  noneLeft: '没有待解的习题',
  noMatch: '没有符合条件的习题',
  noOther: '没有其他符合条件的习题。',
  sources: {
    all: '习题是公开对局中出现过的必胜，在分析对局时找出。',
    mine: '这些习题是你的对局和导入的棋谱中出现过的必胜，在分析对局时找出。',
  },
  findGame: '选一盘棋来分析',
};
