import { moveIntent } from './commands';
import { decide } from './decide';
import { evolve } from './evolve';
import { type Game, newGame } from './game';
import { Refusal } from '../errors/refusal';
import { checkSettings, type Settings } from './settings';
import { turnOf } from './turn';

/** A new game with its starting moves played. If any of them is illegal, the game is refused. */
export function startGame(
  id: string,
  wanted: Omit<Settings, 'startingMoves'>,
  moves: readonly string[],
  now: number,
): Game | Refusal {
  const settings = checkSettings({ ...wanted, startingMoves: moves.length });
  if (settings instanceof Refusal) return settings;
  return playMoves(newGame(id, settings, now), moves, now);
}

/** Plays each move for whoever is to move. A refusal says which of `moves` it concerns, from 1. */
export function playMoves(start: Game, moves: readonly string[], now: number): Game | Refusal {
  let game = start;
  for (const [index, move] of moves.entries()) {
    const event = decide(game, { ...moveIntent(move), player: turnOf(game).player }, now);
    if (event instanceof Refusal) {
      const moveNumber = index + 1;
      return event.reworded(`Move ${moveNumber}: ${event.message}`, { moveNumber });
    }
    game = evolve(game, event);
  }
  return game;
}
