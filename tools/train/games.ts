/** Files of games for training, with one JSON object a line. */
import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import type { RuleName } from '../../src/rules/rule-set';

export interface TrainingGame {
  readonly rules: RuleName;
  readonly size: number;
  readonly winner: 'black' | 'white' | null;
  /** Points with spaces between. */
  readonly moves: string;
  /** The search's score before each move, for the side to move. It is null in the opening. */
  readonly scores?: readonly (number | null)[];
  /** The search's own choice, by the index of each move that was played at random instead. */
  readonly passedOver?: Readonly<Record<number, string>>;
}

export function readGames(file: string): TrainingGame[] {
  const bytes = readFileSync(file);
  return (file.endsWith('.br') ? brotliDecompressSync(bytes) : bytes)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as TrainingGame);
}
