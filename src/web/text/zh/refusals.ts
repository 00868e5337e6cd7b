import type { Words } from '../en';

export const refusals: Words['refusals'] = {
  occupied: '此处已有棋子',
  forbidden_move: '此处是禁手',
  outside_zone: '此处不在允许的范围内',
  symmetric_offer: '打点不能互相对称',
  not_your_turn: '还没轮到你',
  action_not_allowed: '现在不能这样做',
  version_conflict: '局面刚刚有变化',
  game_over: '对局已结束',
  game_not_found: '找不到这盘棋',
  unreadable_record: '无法读取这个文件',
  rate_limited: '请求过于频繁',
};
