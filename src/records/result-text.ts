/** Reads a result from the words or the score that a file gives, and writes it in SGF's notation. */
import type { EndReason, Manner, Result } from '../game/events';
import { type Color, opposite } from '../rules/color';
import type { StatedResult } from './record';

/** Only this many characters are searched, since a result is only a few words long. */
const LONGEST_RESULT = 200;
/** A label, or the number of moves, may come before the result. */
const PREFACE = /^((result|результат|结果|結果) ?:|[共第]?\d{1,3}手(まで|で)?[,、]?) ?/;

const NOTATIONS: readonly (readonly [RegExp, StatedResult])[] = [
  [/^(b|black|黑|黒)( ?\+|$)|^(b|black) w[io]n|^1 ?[-:] ?0($| ?[(,]| \p{L})/u, 'black'],
  [/^(w|white|白)( ?\+|$)|^(w|white) w[io]n|^0 ?[-:] ?1($| ?[(,]| \p{L})/u, 'white'],
  [/^(0$|=$|draw|jigo|tied?$|(1\/2|0[.,]5) ?([-:]|$)|(a|game|agreed) draw|ничья)/, 'draw'],
  [/^(双方|雙方|黑白)?(和[棋局]?|[议議]和|平[局手]?|引き?分け?|[満满滿]局|持碁)($|[ (,])/, 'draw'],
];

const CJK_MANNERS: Readonly<Record<Manner, string>> = {
  resignation: '认输|認輸|认负|認負|投了|投子|中押し?|中盘|中盤',
  timeout: '超时|超時|時間切れ?',
  forfeit:
    '弃权|棄權|棄権|弃赛|棄賽|犯规|犯規|违例|違例|反則|不戦|不战|不戰|禁手|三三|四四|长连|長連',
};

/** "Forfeits on time" is a timeout, so the order matters. */
const MANNER_WORDS: readonly (readonly [RegExp, Manner])[] = [
  [
    new RegExp(`\\+ ?r\\b|resign|\\+ ?res\\b|g[ai]ves? up|сда[лчю]|${CJK_MANNERS.resignation}`),
    'resignation',
  ],
  [new RegExp(`\\+ ?t\\b|\\btime(d|out)?\\b|врем[яе]|просроч|${CJK_MANNERS.timeout}`), 'timeout'],
  [
    new RegExp(`\\+ ?f\\b|forfeit|forbidden|foul|default|фол|неявк|${CJK_MANNERS.forfeit}`),
    'forfeit',
  ],
];

const BLACK = /^(black|ч[её]рн|黑|黒|先)/;
const COLOR = '(black|white|ч[её]рны[ех]|белы[ех])';
const WINS = 'wins?|won|winner|victory|победа|победили|выиграли|выигрыш';
const LOSES = 'los[et]s?|loss|loser|проиграли|поражение|проигрыш';
const GIVES_UP =
  'resign(?:s|ed|ation)?|g[ai]ves? up|forfeit(?:s|ed)?|time[ds]? ?out|(?:ran |runs )?out of time|foul(?:s|ed)?|сдались|сдаются|просрочили';
const VERB = `(?:(?<wins>${WINS})|${LOSES}|${GIVES_UP})`;
const CJK_LOSS = '[负負败敗输輸]';
const CJK_FILLER = '[方棋番子的のがで先获獲判告因 ]|五[连連]|[连連]五';

/**
 * Each pattern names one colour, which has won if `wins` matched and has lost otherwise. Only known
 * words may come between the two, so "Black did not win" or a team called 黑马必胜 is no result.
 */
const SENTENCES: readonly RegExp[] = [
  `^(?<color>${COLOR}):? (?:has |is |the )*${VERB}(?!\\p{L})`,
  `^${VERB}:? (?:by |for |is )?(?<color>${COLOR})(?!\\p{L})`,
  `^(?<color>[黑黒白]|[先后後]手)(?:${CJK_FILLER}|${Object.values(CJK_MANNERS).join('|')})*` +
    `(?:(?<wins>[胜勝赢贏])|${CJK_LOSS}|(?<=[输輸负負了权權権赛賽时時切れ规規例則]|禁手|投子)(?=了?(?:$|[,、。.!(]|[黑黒白])))`,
].map((source) => new RegExp(source, 'u'));

const normalize = (text: string): string =>
  text
    .trim()
    .slice(0, LONGEST_RESULT)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[–—−]/g, '-')
    .replaceAll('⁄', '/')
    .replace(/[.。!]$/, '')
    .replace(PREFACE, '');

/**
 * A score such as 1-0 is read with Black's points first. A format that lists the players otherwise
 * must convert the result.
 */
export function parseResult(text: string): StatedResult {
  const stated = normalize(text);
  const notation = NOTATIONS.find(([pattern]) => pattern.test(stated));
  if (notation) return notation[1];
  for (const pattern of SENTENCES) {
    const words: Partial<Record<string, string>> | undefined = pattern.exec(stated)?.groups;
    if (!words?.color) continue;
    const color: Color = BLACK.test(words.color) ? 'black' : 'white';
    return words.wins ? color : opposite(color);
  }
  return null;
}

/** The way of winning, if the text of a result states one. */
export function parseManner(text: string): Manner | undefined {
  const stated = normalize(text);
  return MANNER_WORDS.find(([pattern]) => pattern.test(stated))?.[1];
}

const MANNER_LETTERS: Partial<Record<Manner | EndReason, string>> = {
  resignation: 'R',
  timeout: 'T',
  forfeit: 'F',
  forbidden_move: 'F',
};

type Ending = Pick<Result, 'winner' | 'reason' | 'manner'>;

export function statedResultOf({ result }: { readonly result: Ending | null }): StatedResult {
  if (!result || result.reason === 'unknown' || result.reason === 'aborted') return null;
  // A forfeit that nobody won is no draw.
  return result.winner ?? (result.manner === 'forfeit' ? null : 'draw');
}

/** As in `B+R`, or `0` for a draw. It is empty for a game without a result. */
export function formatResult(result: Ending | null): string {
  const stated = statedResultOf({ result });
  if (!result || !stated) return '';
  if (stated === 'draw') return '0';
  return `${stated[0].toUpperCase()}+${MANNER_LETTERS[result.manner ?? result.reason] ?? ''}`;
}
