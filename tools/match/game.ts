/** One game between two movers, judged by the server's referee. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MoveList } from '../../src/engine/engine';
import { decide } from '../../src/game/decide';
import { evolve } from '../../src/game/evolve';
import { orThrow, Refusal } from '../../src/errors/refusal';
import { BASE_SETTINGS } from '../../src/game/settings';
import { startGame } from '../../src/game/start';
import { turnOf } from '../../src/game/turn';
import { EngineFailure } from '../../src/players/gomocup/outside-engine';
import { moveListOf } from '../../src/players/stones';
import { type Color, opposite } from '../../src/rules/color';
import type { Point } from '../../src/rules/point';
import type { RuleName } from '../../src/rules/rule-set';

export type Mover = (moves: MoveList) => Promise<Point | null> | Point | null;

export interface Finished {
  readonly winner: Color | null;
  readonly moves: readonly string[];
  /** Why the loser lost, if not to a five. */
  readonly fault: string | null;
}

/** Gomocup's Renju games are drawn here too. */
const DRAWN_AFTER = 200;

export function readOpenings(rules: RuleName, file?: string): string[][] {
  const text = readFileSync(
    file ?? join(__dirname, `../data/openings/${rules === 'caro' ? 'standard' : rules}.txt`),
    'utf8',
  );
  return text
    .trim()
    .split('\n')
    .map((line) => line.toLowerCase().match(/[a-z]\d+/g) ?? []);
}

export async function playGame(
  rules: RuleName,
  size: number,
  opening: readonly string[],
  movers: Record<Color, Mover>,
  drawnAfter = DRAWN_AFTER,
): Promise<Finished> {
  let game = orThrow(startGame('match', { ...BASE_SETTINGS, rules, size }, opening, 0));
  const finish = (winner: Color | null, fault: string | null): Finished => ({
    winner,
    fault,
    moves: game.moves.map(({ point }) => point),
  });
  while (!game.result && game.moves.length < drawnAfter) {
    const { color, player } = turnOf(game);
    try {
      const point = await movers[color](moveListOf(game.moves));
      game = evolve(
        game,
        orThrow(
          decide(game, point ? { type: 'move', point, player } : { type: 'pass', player }, null),
        ),
      );
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof EngineFailure)) throw error;
      return finish(opposite(color), error.message);
    }
  }
  return finish(game.result?.winner ?? null, null);
}
