import type { Words } from '../en';

export const search: Words['search'] = {
  toImport: '导入…',
  words: '棋手、赛事或备注',
  filters: (chosen) => (chosen > 0 ? `筛选和排序（${chosen}）` : '筛选和排序'),
  opening: '开局',
  anyOpening: '所有开局',
  playedSince: '对局日期从',
  playedUntil: '对局日期到',
  order: '排序',
  orders: { created: '最近添加的在前', played: '最近对局的在前' },
  whose: '范围',
  owners: { everyone: '公开对局', played: '我的对局', imported: '我导入的' },
  clear: '清除条件',
  noImports: '登录后导入的棋谱会显示在这里，在你的所有设备上都能看到。',
  download: '下载这些对局：',
  delete: '删除',
  deleteQuestion: (players) => `要从服务器上删除 ${players} 这盘棋吗？它的链接将失效。`,
  deleted: '这盘棋已删除。',
};
