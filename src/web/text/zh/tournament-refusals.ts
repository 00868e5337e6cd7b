/** Why the server refused a step in a tournament. */
import type { Facts } from '../wording';

export const tournamentHeadlines = {
  tournament_not_found: '没有这场比赛',
  round_not_finished: '本轮尚未结束',
  no_pairing: '本轮无法编排',
};

export const tournamentCodes = {
  tournament_not_found: '链接可能不完整，或比赛已被删除。请检查链接。',
  round_not_finished: ({ count }: Facts): string =>
    `本轮还有${count ? ` ${count} 台` : '对局'}没有结果。请等对局结束，或录入结果。`,
  no_pairing: '任何编排都会出现重复对阵或再次轮空。请手动指定对阵、标记请假的选手，或减少轮数。',
};

export const tournamentKinds = {
  tournament_token: '此浏览器保存的比赛链接已失效。请向裁判索取新链接。',
  not_arbiter: '只有本场比赛的裁判才能这样做。',
  not_entrant: '你不是本场比赛的选手。请打开裁判发给你的链接。',
  entry_closed: '本场比赛只能由裁判添加选手。请联系裁判。',
  admin_only: '只有服务器管理员才能创建计等级分的比赛。',
  entrant: '这位选手已不在比赛中。',
  round: '比赛没有这一轮，它可能已被撤销。',
  board: '本轮没有这一台，可能已重新编排。',
  tournament_game: '比赛对局不能取消，也不能再来一局。',
  no_arbiter: '只有比赛对局才有裁判。',
  no_clock: '这盘棋不计时，无法加时。',
  tournament_finished: '比赛已结束。瑞士制比赛可由裁判增加轮数后继续。',
  tournament_full: ({ limit }: Facts): string =>
    `比赛人数已满${limit ? `，最多 ${limit} 人` : ''}。`,
  already_entered: '该账号已经报名了本场比赛。',
  late_entry: '循环赛编排第一轮后不能再添加选手。',
  account_entrant: '这位选手登录账号即可参赛，不需要链接。',
  too_few_entrants: '每轮至少需要两位选手上场。',
  rounds_paired: '已编排的轮数比这更多。',
  earlier_round: '只能撤销最近的一轮。',
  round_begun: '本轮已有落子或结果，不能撤销。',
  result_needed: '这个结果不能清除。请直接改为正确的结果。',
  games_running: '还有对局正在进行。请等它们结束，或先录入结果。',
};
