import type { Placement } from './board';
import { parsePoint } from './point';
import { STANDARD_SIZE } from './rule-set';
import { SYMMETRIES } from './symmetry';

export interface OpeningName {
  readonly code: string;
  readonly name: string;
  readonly zh: string;
  readonly ja: string;
}

/** Code, third stone, and names. Stone 2 is on h9 in the direct openings, on i9 in the indirect. */
const TABLE = [
  ['D1', 'h10', 'Kansei', '寒星', '寒星'],
  ['D2', 'i10', 'Keigetsu', '溪月', '渓月'],
  ['D3', 'j10', 'Sosei', '疏星', '疎星'],
  ['D4', 'i9', 'Kagetsu', '花月', '花月'],
  ['D5', 'j9', 'Zangetsu', '残月', '残月'],
  ['D6', 'i8', 'Ugetsu', '雨月', '雨月'],
  ['D7', 'j8', 'Kinsei', '金星', '金星'],
  ['D8', 'h7', 'Shogetsu', '松月', '松月'],
  ['D9', 'i7', 'Kyugetsu', '丘月', '丘月'],
  ['D10', 'j7', 'Shingetsu', '新月', '新月'],
  ['D11', 'h6', 'Zuisei', '瑞星', '瑞星'],
  ['D12', 'i6', 'Sangetsu', '山月', '山月'],
  ['D13', 'j6', 'Yusei', '游星', '遊星'],
  ['I1', 'j10', 'Chosei', '长星', '長星'],
  ['I2', 'j9', 'Kyogetsu', '峡月', '峡月'],
  ['I3', 'j8', 'Kosei', '恒星', '恒星'],
  ['I4', 'j7', 'Suigetsu', '水月', '水月'],
  ['I5', 'j6', 'Ryusei', '流星', '流星'],
  ['I6', 'i8', 'Ungetsu', '云月', '雲月'],
  ['I7', 'i7', 'Hogetsu', '浦月', '浦月'],
  ['I8', 'i6', 'Rangetsu', '岚月', '嵐月'],
  ['I9', 'h7', 'Gingetsu', '银月', '銀月'],
  ['I10', 'h6', 'Myojo', '明星', '明星'],
  ['I11', 'g7', 'Shagetsu', '斜月', '斜月'],
  ['I12', 'g6', 'Meigetsu', '名月', '名月'],
  ['I13', 'f6', 'Suisei', '彗星', '彗星'],
] as const;

export const NAMED_OPENINGS: readonly (OpeningName & { readonly moves: readonly string[] })[] =
  TABLE.map(([code, third, name, zh, ja]) => ({
    code,
    name,
    zh,
    ja,
    moves: ['h8', code.startsWith('D') ? 'h9' : 'i9', third],
  }));

const CENTRE = (STANDARD_SIZE + 1) / 2;

/** A byte for each stone, and a zero byte for a pass. */
const keyOf = (stones: readonly Omit<Placement, 'color'>[]): number =>
  stones.reduce((key, { row, col }) => key * 256 + (row ?? 0) * 16 + (col ?? 0), 0);

/** Every opening in each of its rotations and reflections. */
const BY_STONES = new Map(
  NAMED_OPENINGS.flatMap(({ moves, ...name }) =>
    SYMMETRIES.map((transform) => {
      const stones = moves
        .map((move) => parsePoint(move, STANDARD_SIZE))
        .map(({ row, col }) => transform({ row: row - CENTRE, col: col - CENTRE }))
        .map(({ row, col }) => ({ row: row + CENTRE, col: col + CENTRE }));
      return [keyOf(stones), name] as const;
    }),
  ),
);

/** The name of the opening that the first three moves make, if any. */
export function nameOpening(moves: readonly Placement[], size: number): OpeningName | null {
  return size === STANDARD_SIZE ? (BY_STONES.get(keyOf(moves.slice(0, 3))) ?? null) : null;
}
