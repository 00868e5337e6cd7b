import type { Words } from '../en';

export const review: Words['review'] = {
  steps: { first: '回到开始', back: '上一手', on: '下一手', last: '最后一手' },
  start: '用 ← 和 → 逐手查看。',
  move: (number, color, point) => `第 ${number} 手 ${color} ${point}`,
  ask: '分析这盘棋',
  working: '引擎正在分析…',
  chart: '黑方胜率走势',
  chance: (percent) => `黑方胜率 ${percent}%。`,
  accuracy: (percent) => `准确率 ${percent}%`,
  judgements: {
    best: '最佳',
    good: '好棋',
    inaccuracy: '缓手',
    mistake: '失误',
    blunder: '败着',
  },
  better: (point) => `下 ${point} 更好。`,
  turningPoint: '转折点',
  mistakes: '问题手',
  noMistakes: '引擎没有发现问题手。',
  wins: { missedWin: '错过必胜', allowedWin: '给了对方必胜' },
  showWin: { missedWin: '演示错过的必胜', allowedWin: '演示对方的必胜' },
  line: (color, shown, length) => `${color}必胜：${shown}/${length}`,
  leaveLine: '回到实战',
  download: '下载 SGF',
};
