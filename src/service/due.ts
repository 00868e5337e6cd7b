import { deadlineOf } from '../game/clock';
import type { Game } from '../game/game';

/** When a server must look at the game even if no request comes. */
export const dueAt = (game: Game): number | null => deadlineOf(game.clock);
