/** Why the server refused, and what a player can do about it on this page. */
import type { Zone } from '../../api/types';
import { describeBytes } from '../bytes';
import type { Facts, Refusals } from '../wording';
import { tournamentCodes, tournamentHeadlines, tournamentKinds } from './tournament-refusals';
import { record, unreadable } from './unreadable';

const GARBLED = '页面发出的内容在途中损坏。请刷新页面后重试。';
const NO_RIGHT = '此浏览器无权执行这项操作。';
const MISMATCH = '服务器上没有本页所需的内容。请检查链接，或刷新页面。';
const FINISHED = '不能再行棋了。可以复盘，或新开一局。';
const OTHER_FORMAT = '该格式无法保存这盘棋。请保存为 SGF。';
const BUSY = '服务器正忙，请稍后重试。';

const SHAPES = { overline: '长连', double_four: '四四', double_three: '三三' };

function describeZone(zone: Zone): string {
  if ('outside' in zone) return `中央 ${zone.outside}×${zone.outside} 之外`;
  return zone.inside === 1 ? '天元' : `中央 ${zone.inside}×${zone.inside} 之内`;
}

const slowDown = ({ retryAfter = 60 }: Facts): string =>
  `请等 ${retryAfter < 60 ? `${retryAfter} 秒` : `${Math.ceil(retryAfter / 60)} 分钟`}再试。`;

const codes: Refusals['codes'] = {
  ...tournamentCodes,
  malformed_json: GARBLED,
  invalid_request: '服务器不接受这项操作。请检查所填内容，或刷新页面。',
  token_required: NO_RIGHT,
  invalid_token: NO_RIGHT,
  invalid_credentials: '用户名或密码不正确。请检查后重试。',
  puzzle_not_found: '没有这样的题目。题目是在复盘已结束的对局时找出的。',
  account_not_found: '没有人使用这个用户名，或该账号已删除。请检查拼写。',
  username_taken: '这个用户名已被使用。请另选一个。',
  not_permitted: NO_RIGHT,
  origin_not_allowed: '服务器不允许从本网站对弈。请使用服务器自带的页面，或联系管理员。',
  game_not_found: '链接可能不完整，或对局已被删除。请检查链接，或新开一局。',
  study_not_found: '链接可能不完整，或研究已被删除。请检查链接。',
  node_not_found: '这份研究中没有这路变化，它可能已被删除。',
  not_found: MISMATCH,
  method_not_allowed: MISMATCH,
  game_over: FINISHED,
  game_not_finished: '对局结束后才能复盘。',
  not_your_turn: '请等对方行棋。',
  version_conflict: '这一步没有生效。请看清局面后重新选择。',
  action_not_allowed: '对局的当前阶段不允许这样做。',
  payload_too_large: '超出了服务器一次能接收的大小。请分成几份再试。',
  out_of_bounds: ({ point, size }) =>
    `${point ? `${point} ` : '该点'}在${size ? ` ${size}×${size} ` : ''}棋盘之外。`,
  occupied: ({ point }) => `${point ? `${point} ` : '该点'}已有棋子。`,
  forbidden_move: ({ point, reason }) =>
    `${point ? `${point} ` : '该点'}是黑方的${reason && reason in SHAPES ? SHAPES[reason] : ''}禁手。`,
  outside_zone: ({ zone }) => `这一手须下在${zone ? describeZone(zone) : '开局规则允许的范围内'}。`,
  symmetric_offer: '有两个打点形成的局面相同。',
  idempotency_key_reused: '服务器把它当成了之前的操作。请重试。',
  unreadable_record: '无法从中读出对局。请另存为 SGF 后再打开。',
  unrepresentable: OTHER_FORMAT,
  rate_limited: slowDown,
  unavailable: BUSY,
  internal: '请重试。如果反复出现，请告知服务器管理员。',
};

const kinds: Refusals['kinds'] = {
  ...unreadable,
  ...tournamentKinds,
  not_unicode: GARBLED,
  not_json: GARBLED,
  not_http: GARBLED,
  content_encoding: GARBLED,
  undecodable: GARBLED,
  invalid_field: codes.invalid_request,
  version_ahead: '服务器上的对局比本页显示的要早。请刷新页面。',
  too_slow: '网络太慢。请检查网络后重试。',
  seat_token:
    '此浏览器在这盘棋中没有座位。请用创建或加入对局时的浏览器。如果是比赛对局，请向裁判索取新链接。',
  api_key: '此操作需要服务器的密钥。请向管理员索取后重试。',
  account_token: ({ code }) =>
    code === 'invalid_token'
      ? '你的登录已过期，或已在其他设备上被终止。请重新登录以继续对局。'
      : '此操作需要账号。请登录后重试。',
  no_seat: '你的账号在这盘棋中没有座位。你可以观战，或新开一局。',
  seat_reserved: '这个座位是留给别人的。你可以自己新开一局。',
  outside_rating_range: '你的等级分不在这盘棋要求的范围内。请另选一局。',
  others_accounts: '你只能创建自己参加的对局。',
  study_token: '此浏览器不能修改这份研究。请用创建它的浏览器，或以所有者的账号登录。',
  others_study: '这份研究不属于你的账号。你可以阅读，但不能修改。',
  study_full: '这份研究已容纳不下更多着法。请删除一个分支，或新建一份研究。',
  sign_up_closed: '服务器未开放注册。请向管理员申请账号。',
  tokens_required: '服务器已不再允许这类对局。请新开一局。',
  token: '那台设备已经退出登录。',
  rematch: '已经没有再战邀请。你可以自己发出邀请。',
  own_game: '你已坐在这盘棋的另一方。请等待对手加入。',
  never_started: '这盘棋没有开始过，不能再战。请新开一局。',
  imported_game: '导入的对局不能再战。请新开一局。',
  wrong_passwords: (facts) => `这个用户名的密码输错次数过多。${slowDown(facts)}`,
  failed_sign_ins: (facts) => `你所在的网络登录失败次数过多。${slowDown(facts)}`,
  sign_ups: (facts) => `你所在的网络注册的账号过多。${slowDown(facts)}`,
  passwords_waiting: '你所在的网络同时登录的人太多，请稍后重试。',
  identity_provider: '暂时无法连接验证登录的服务，请稍后重试。',
  rating_pending: '新的等级分尚未算好。请稍后刷新页面。',
  admin_token: '只有服务器管理员才能这样做。',
  no_admin_token: '只有管理员才能这样做，但本服务器尚未设置管理员。请联系运行服务器的人。',
  other_seat: '你只能替自己一方行棋。',
  computer_seat: '那一方由电脑自行行棋。',
  hint_in_token_game: '两人对弈时不提供提示。可以在终局后复盘。',
  route: MISMATCH,
  position: '对局中没有这一手，可能已经悔棋。',
  game_finished: FINISHED,
  position_decided: '这个局面已成定局。请退回到之前的着法。',
  waiting_for_opponent: '对手加入后对局才会开始。',
  seats_taken: '座位已被别人抢先。你可以观战，或新开一局。',
  too_late_to_abort: '对局已经展开，不能再取消。可以认输或求和。',
  time_not_up: '还没有人超时。',
  not_due: '须先完成另一步。请按棋盘旁的说明操作。',
  declared_count: ({ limit }) => `请声明${limit ? ` 1 至 ${limit} 个打点` : '所列的打点数之一'}。`,
  offer_count: ({ turn }) => `请恰好标出${turn?.count ? ` ${turn.count} 个` : '规定数量的'}打点。`,
  not_offered: ({ point }) => `${point ? `${point} ` : '该点'}不是打点。请从带编号的棋子中选择。`,
  no_draw_offer: '已经没有需要答复的求和。',
  no_takebacks: '这盘棋不允许悔棋。',
  no_undo_request: '已经没有需要答复的悔棋请求。',
  answer_undo_first: '对方先请求了悔棋。请先同意或拒绝。',
  nothing_to_undo: '你没有可以悔的棋。',
  no_time_to_undo: '悔棋会同时收回加秒，那样会有一方没有剩余时间。',
  already_asked: '你已经提出过了，请等待答复。',
  asked_this_move: '下一手之后才能再次提出。',
  too_many_events: '这盘棋的求和与悔棋次数过多。请继续行棋或认输。',
  same_point: ({ points }) => `${points?.length ? `${points[0]} ` : '同一个点'}被重复用作打点。`,
  symmetric_points: ({ points }) =>
    `${points ? `${points.join(' 与 ')} ` : '两个打点'}形成的局面互相对称。`,
  body: ({ limit }) =>
    `超出了服务器一次能接收的大小${limit ? `（${describeBytes(limit)}）` : ''}。请把文件拆小后再试。`,
  headers: '浏览器发送的内容过多。请缩短链接或查找内容，或清除本网站的 Cookie。',
  games: ({ limit }) =>
    `文件中的对局${limit ? `超过 ${limit} 局` : '太多'}。请拆成几个较小的文件。`,
  trees: ({ limit }) =>
    `文件中的棋谱树${limit ? `超过 ${limit} 棵` : '太多'}。请拆成几个较小的文件。`,
  nodes: ({ limit }) => `着法数超过了一个研究的上限${limit ? `（${limit}）` : ''}。`,
  comment: ({ limit }) => `文件中有一条注释${limit ? `超过 ${limit} 字` : '太长'}。请缩短。`,
  has_start: '该格式只能保存从空棋盘开始、黑方先行的研究。请保存为 SGF。',
  has_pass: '该格式无法记录停一手。请保存为 SGF。',
  misread: OTHER_FORMAT,
  requests: slowDown,
  streams: '你所在的网络同时打开的对局太多。请关闭一些标签页。',
  database: '服务器暂时无法读取已保存的对局，请稍后重试。',
  writes_failing: '服务器暂时无法保存，请稍后重试。',
  overloaded: BUSY,
  stopping: '服务器正在关闭或重启，请稍后重试。',
  page_not_built: '服务器尚未安装完整。请告知管理员。',
};

export const refusals: Refusals = {
  headlines: {
    ...tournamentHeadlines,
    occupied: '此处已有棋子',
    forbidden_move: '此处是禁手',
    outside_zone: '此处不在允许的范围内',
    out_of_bounds: '此处在棋盘之外',
    symmetric_offer: '打点不能互相对称',
    not_your_turn: '还没轮到你',
    action_not_allowed: '现在不能这样做',
    version_conflict: '局面刚刚有变化',
    game_over: '对局已结束',
    game_not_finished: '对局尚未结束',
    game_not_found: '找不到这盘棋',
    account_not_found: '找不到这位棋手',
    account_token: '你已退出登录',
    unreadable_record: '无法读取这个文件',
    payload_too_large: '内容太大',
    rate_limited: '请求过于频繁',
    unavailable: '服务器暂时无法处理',
    internal: '服务器出错了',
  },
  refused: '服务器拒绝了请求',
  codes,
  kinds,
  unknown: '本页无法识别服务器给出的原因。请刷新页面后重试。',
  fields: {
    clock: '自定义用时须填写每方分钟数或每步限秒，也可以都填。',
    time: '无法设置这样的用时。每项时间请设在一秒到一年之间。',
    name: '名字太长，或含有无法保存的字符。请缩短或重新输入。',
    title: '标题太长，或含有无法保存的字符。请缩短或重新输入。',
    opening: '该开局规则不适用于所选的规则或引擎。请改用自由开局，或更改规则、引擎。',
    size: '该棋盘路数不适用于所选的规则和开局。请另选路数。',
    rules: '服务器不支持该规则。请刷新页面后重新选择。',
    engine: '服务器没有该引擎或级别。请刷新页面后重新选择。',
    username: '不能使用这个用户名。请检查长度，并只用汉字、字母、数字、_ 和 -。',
    password: '密码太短或太长，或含有无法保存的字符。',
    challenged: '不能挑战这个名字。请输入另一位棋手的用户名。',
    record: '这不是导入的对局。请先在“棋谱”中导入，再使用它的链接。',
    seating: '每位选手只能安排一个座位，请假或退赛的选手不能安排。请检查各台。',
    list: '列表无法继续加载。请刷新页面。',
  },
  chooseAnother: '请另选一点。',
  record,
  mishaps: {
    network: ['无法连接服务器', '请检查网络后重试。'],
    gateway: ['无法连接服务器', '收到的不是对局服务器的答复。它可能正在重启，请稍后重试。'],
    bug: ['页面出错了', '请刷新页面后重试。'],
  },
};
