/** `BENCH_POSITIONS` names another file of 15x15 positions, in the form of the default one. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../src/rules/board';
import { colorAfter } from '../../src/rules/color';
import { allPoints, makePoint, parsePoint, type Point } from '../../src/rules/point';
import type { Benchmark, Figure } from './benchmark';
import { loadBuilt, ROOT } from './built';
import { percentile } from './figures';

const SIZE = 15;
const ROUNDS = 5;
const ROUND_MS = 500;
const DEFAULT_FILE = join(ROOT, 'tests/rules/data/forbidden.jsonl');

const boards = loadBuilt<typeof import('../../src/rules/board')>('rules/board.js');
const { forbiddenReason } =
  loadBuilt<typeof import('../../src/rules/forbidden')>('rules/forbidden.js');

interface Position {
  readonly board: Board;
  readonly empty: readonly Point[];
  readonly forbidden: Readonly<Record<string, string>>;
}

function parsePosition(line: string): Position {
  const { moves, forbidden } = JSON.parse(line) as Pick<Position, 'forbidden'> & { moves: string };
  const board = new boards.Board(SIZE);
  for (const [index, move] of moves.split(' ').entries()) {
    if (move !== 'pass') board.place(parsePoint(move, SIZE), colorAfter(index));
  }
  return { board, empty: allPoints(SIZE).filter((point) => !board.colorAt(point)), forbidden };
}

const isMisjudged = ({ board, empty, forbidden }: Position): boolean =>
  empty.some(
    (point) => forbiddenReason(board, point) !== (forbidden[makePoint(point, SIZE)] ?? null),
  );

function checksPerSecond(positions: readonly Position[]): number {
  const start = performance.now();
  let checks = 0;
  let found = 0;
  while (performance.now() - start < ROUND_MS) {
    for (const { board, empty } of positions) {
      for (const point of empty) if (forbiddenReason(board, point)) found++;
      checks += empty.length;
    }
  }
  // Using the verdicts keeps the optimiser from dropping the calls.
  if (found === 0) throw new Error('these positions have no forbidden point.');
  return checks / ((performance.now() - start) / 1000);
}

export const referee: Benchmark = {
  name: 'referee',
  summary: "Renju's forbidden-point rule on every empty point",
  run(): Figure[] {
    const file = process.env.BENCH_POSITIONS || DEFAULT_FILE;
    const positions = readFileSync(file, 'utf8').trim().split('\n').map(parsePosition);
    const misjudged = positions.filter(isMisjudged).length;
    const rates = Array.from({ length: ROUNDS }, () => checksPerSecond(positions) / 1e6);
    return [
      { label: 'positions', value: positions.length },
      { label: 'positions misjudged', value: misjudged, target: { exactly: 0 } },
      {
        label: 'checks',
        value: percentile(rates, 50),
        unit: 'million/s',
        target: { atLeast: 0.8 },
      },
    ];
  },
};
