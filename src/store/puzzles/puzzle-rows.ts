/** Writing a game's puzzles, which happens in the transaction that stores its review. */
import { randomInt } from 'node:crypto';
import type { Transaction } from '../database/connection';
import type { Puzzle } from '../generated/sqlite/client';

export type NewPuzzle = Omit<Puzzle, 'gameKey'>;

/** The audience of a listed game's puzzles. No account has this name. */
export const EVERYONE = '';

/** An offer's `place` is a random number below this. */
export const PLACES = 2 ** 30;

/** A puzzle that is found again keeps its row, and so the record of who has solved it. */
export async function replacePuzzles(
  tx: Transaction,
  gameKey: number,
  puzzles: readonly NewPuzzle[],
): Promise<void> {
  const ids = puzzles.map(({ id }) => id);
  await tx.puzzle.deleteMany({ where: { gameKey, id: { notIn: ids } } });
  if (puzzles.length === 0) return;
  for (const puzzle of puzzles) {
    const where = { id: puzzle.id };
    await tx.puzzle.upsert({ where, create: { ...puzzle, gameKey }, update: puzzle });
  }
  const audiences = await audiencesOf(tx, gameKey);
  await tx.puzzleOffer.deleteMany({ where: { puzzleId: { in: ids } } });
  await tx.puzzleOffer.createMany({
    data: puzzles.flatMap(({ id: puzzleId, rules, kind }) =>
      audiences.map((audience) => ({ audience, rules, kind, place: randomInt(PLACES), puzzleId })),
    ),
  });
}

/** Who may be given the game's puzzles. That cannot change once the game is finished. */
async function audiencesOf(tx: Transaction, key: number): Promise<string[]> {
  const owner = { select: { account: true } };
  const game = await tx.game.findUniqueOrThrow({
    where: { key },
    select: { listed: true, seats: owner, import: owner },
  });
  const names = game.seats.concat(game.import ?? []).map(({ account }) => account);
  const accounts = await tx.account.findMany({
    where: { username: { in: names }, deletedAt: null },
    select: { username: true },
  });
  return accounts.map(({ username }) => username).concat(game.listed ? EVERYONE : []);
}

/** Removes what a deleted account has solved and would be offered. */
export async function removePuzzleRowsOf(tx: Transaction, account: string): Promise<void> {
  await tx.solvedPuzzle.deleteMany({ where: { account } });
  await tx.puzzleOffer.deleteMany({ where: { audience: account } });
}
