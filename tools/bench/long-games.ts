/** Generated games of 60 moves that are legal in freestyle and in Renju, and that White wins. */
import { type Random, seededRandom } from '../../src/engine/random';
import { Refusal } from '../../src/game/refusal';
import { BASE_SETTINGS } from '../../src/game/settings';
import { startGame } from '../../src/game/start';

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
