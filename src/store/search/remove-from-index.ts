import type { Dialect, Transaction } from '../database/connection';
import { Prisma } from '../generated/sqlite/client';
import { GramLists } from './gram-lists';

/** Call it before deleting the game. `GramList` has no foreign key that could cascade. */
export async function removeFromIndex(
  tx: Transaction,
  dialect: Dialect,
  id: string,
): Promise<void> {
  // The game is locked first, as a move locks it.
  const [game] = await tx.$queryRaw<{ key: number }[]>`
    SELECT "key" FROM "Game" WHERE "id" = ${id} ${Prisma.raw(dialect.lockRows)}`;
  if (!game) return;
  const gameKey = Number(game.key);
  // This waits for a server that is indexing the game, and keeps any other from starting to.
  const [row] = await tx.$queryRaw<{ text: string }[]>`
    DELETE FROM "GameSearch" WHERE "gameKey" = ${gameKey} RETURNING "text"`;
  if (row?.text) await new GramLists(dialect).remove(tx, gameKey);
}
