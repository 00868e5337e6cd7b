/** Generated games of 60 moves that are legal in freestyle and in Renju, and that White wins. */
import { type Random, seededRandom } from '../../src/engine/random';
import { Refusal } from '../../src/errors/refusal';
import { BASE_SETTINGS } from '../../src/game/settings';
import { startGame } from '../../src/game/start';
import { columnLetter, parsePoint } from '../../src/rules/point';
import { STANDARD_SIZE } from '../../src/rules/rule-set';

export type Games = readonly (readonly string[])[];

export const GAME_LENGTH = 60;

/** White's last moves, on an edge that the other stones keep away from. */
const FIVE = ['a1', 'b1', 'c1', 'd1', 'e1'];

/** Crowded into the middle, so that Renju's referee meets threes and fours as it does in real play. */
function centralPoint(random: Random): string {
  const line = (): number => 2 + Math.floor((random() + random()) * 5.5);
  return `${String.fromCharCode(97 + line())}${line() + 1}`;
}

function goesOn(moves: readonly string[]): boolean {
  return (['freestyle', 'renju'] as const).every((rules) => {
    const game = startGame('', { ...BASE_SETTINGS, rules }, moves, 0);
    return !(game instanceof Refusal) && game.result === null;
  });
}

function longGame(random: Random): string[] {
  const moves: string[] = [];
  while (moves.length < GAME_LENGTH) {
    const edge = FIVE[FIVE.length - (GAME_LENGTH + 1 - moves.length) / 2];
    const point = edge ?? centralPoint(random);
    if (edge || (!moves.includes(point) && goesOn([...moves, point]))) moves.push(point);
  }
  return moves;
}

export const longGames = (count: number): string[][] =>
  Array.from({ length: count }, (_, seed) => longGame(seededRandom(seed)));

/** Files with different labels have no game in common. */
export function sgfFile(games: Games, count: number, label: string): Buffer {
  const lines = games.map((moves) =>
    moves
      .map((move) => parsePoint(move, STANDARD_SIZE))
      .map(({ row, col }, index) => `;${'BW'[index % 2]}[${columnLetter(col)}${columnLetter(row)}]`)
      .join(''),
  );
  const tree = (_: unknown, index: number): string =>
    `(;GM[4]SZ[15]RU[Renju]PB[${label} ${index}]PW[Guest]${lines[index % lines.length]})\n`;
  return Buffer.from(Array.from({ length: count }, tree).join(''));
}
