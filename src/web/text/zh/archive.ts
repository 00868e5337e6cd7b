import type { Words } from '../en';

export const archive: Words['archive'] = {
  title: '已结束的对局',
  player: '棋手全名',
  anyRules: '所有规则',
  search: '查找',
  none: '还没有对局。',
  more: '显示更多',
  importTitle: '打开棋谱',
  drop: '把文件拖到本页任意位置：SGF、PSQ、POS、RIF、JSON 或着法列表。',
  pick: '选择文件',
  assume: '文件未注明规则时采用',
  guess: '该格式的常用规则',
  importing: '正在读取文件…',
  imported: (read, failed) => `已读取 ${read} 局${failed > 0 ? `，${failed} 局无法读取` : ''}。`,
  game: (number) => `第 ${number} 局`,
  warnings: {
    rules_assumed: '文件未注明规则，已按默认规则处理。',
    result_differs: '文件记录的结果与着法不符。',
    moves_after_end: '终局之后的着法已略去。',
    played_past_forbidden: '出现禁手后对局仍在继续。',
    opening_not_rebuilt: '无法还原开局步骤。',
  },
};
