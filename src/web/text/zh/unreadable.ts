/** Why a record file, or one game in it, could not be read. */
import type { Refusals } from '../wording';

const CORRECT = '请修正文件后重新打开。';

export const unreadable = {
  empty_file: '文件是空的。请选择其他文件。',
  no_game:
    '文件中没有找到对局。请选择 SGF、PSQ、POS、RIF、JSON 文件，或“h8 i9 j10”这样的着法列表。',
  no_tree: '文件中没有找到棋谱树。请选择 SGF 或 RenLib（.lib）文件。',
  binary_file: '这不是文本格式的棋谱。请把对局另存为 SGF 后再打开。',
  archive:
    '这是压缩包。请先解压，再打开其中的文件。服务器管理员也可以用“gomoku import”命令直接导入 zip 文件。',
  image: '这是图片，无法从中读出着法。请把对局另存为 SGF，或粘贴着法。',
  renlib: '这是开局库（.lib 文件），其中只有变化图，没有对局。请在“研究”中打开。',
  link_without_moves: '链接本身不含着法，服务器也不会访问链接。请从该网站下载棋谱，或粘贴着法。',
  bad_form: '文件没有正确送达。请重新选择。',
  every_game_failed: '其中的对局都无法读取。请另存为 SGF 后再打开。',
  broken_syntax: ({ text }) =>
    `棋谱${text ? `在“${text}”处` : ''}已损坏。请修正，或从来源重新保存。`,
  cut_off: '棋谱不完整。请重新下载或复制。',
  too_long: '棋谱的长度超过了任何一盘棋。如果含有多盘棋，请把它们分开。',
  too_deep: '棋谱的变化或层级嵌套太深。请只保存主线。',
  newer_version: '文件由更新版本的服务器保存。请在那里另存为 SGF 后再打开。',
  other_game: '这是围棋等其他棋类的棋谱。请选择五子棋或连珠棋谱。',
  unsupported_size: ({ code, size, text = size && `${size}×${size}` }) =>
    code === 'unrepresentable'
      ? '该格式无法保存这种大小的棋盘。请保存为 SGF。'
      : `不支持这种棋盘大小${text ? `（${text}）` : ''}。棋盘须为正方形，路数须是新对局中可选的。`,
  conflicting_settings:
    '棋谱的规则、开局规则与棋盘路数不相容。如果文件未注明规则，请改选规则后重新打开。',
  setup_stones: '棋谱从摆出的局面开始，无法由双方轮流落子得到。只能打开完整的对局。',
  not_a_move: ({ text }) => `${text ? `“${text}”` : '此处的内容'}不是着法。${CORRECT}`,
  wrong_color: ({ color }) =>
    `这一手的颜色不对${color ? `，应由${color === 'black' ? '黑方' : '白方'}行棋` : ''}。${CORRECT}`,
  move_missing: `手数编号对不上，少了或多了一手。${CORRECT}`,
  colors_listed_apart: '黑白双方的着法是分开列出的。请按行棋顺序排列。',
  colors_unknown: '这盘棋采用 Swap2 开局，但没有记录谁选了哪一方。请在选择处补上“black”或“white”。',
  games_joined: '终局之后还有着法。如果那是另一盘棋，请单独存为一个文件。',
  rules_needed:
    '按无禁手规则这一手已经获胜，对局却仍在继续。文件未注明规则，请选择规则后重新打开。',
  contradicts_itself: `棋谱中的着法或结果前后矛盾。${CORRECT}`,
} satisfies Partial<Refusals['kinds']>;

export const record: Refusals['record'] = {
  place: ({ lineNumber, moveNumber }) => {
    if (lineNumber && moveNumber) return `第 ${lineNumber} 行起的对局，第 ${moveNumber} 手：`;
    if (moveNumber) return `第 ${moveNumber} 手：`;
    return lineNumber ? `第 ${lineNumber} 行：` : '';
  },
  illegalStep: '棋谱在此处有一步不合规则。',
  correct: CORRECT,
  noneRead: (games) => `其中的 ${games} 局都无法读取。第一局的原因如下。`,
};
