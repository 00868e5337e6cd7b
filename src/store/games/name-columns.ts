/** The columns by which games are found by a player's name. They hold the names in their tidy form. */
import { tidyName } from '../../game/names';
import { singleWrite, type WriteQueue } from '../database/write-queue';
import type { PrismaClient } from '../generated/sqlite/client';

const NAMES_PER_PAGE = 5000;

export const nameColumn = (name: string | null): string | null => name && tidyName(name);

/**
 * The first release stored names here as they were typed. A migration cannot tidy them, because
 * SQLite has no Unicode normalisation. This reads only the two indexes, and writes only where a
 * name is untidy, so it can run at every start.
 */
export async function tidyNameColumns(reader: PrismaClient, queue: WriteQueue): Promise<void> {
  for (const column of ['name1', 'name2'] as const) {
    for (let last: string | undefined = ''; last !== undefined;) {
      const names: string[] = await distinctNames(reader, column, last);
      const renames = names
        .filter((name) => name !== tidyName(name))
        .map((name) => ({ where: { [column]: name }, data: { [column]: tidyName(name) } }));
      await Promise.all(
        renames.map((rename) =>
          queue.submit(singleWrite(async (tx) => (await tx.game.updateMany(rename)).count)),
        ),
      );
      last = names.at(NAMES_PER_PAGE - 1);
    }
  }
}

async function distinctNames(
  reader: PrismaClient,
  column: 'name1' | 'name2',
  after: string,
): Promise<string[]> {
  const groups = await reader.game.groupBy({
    by: [column],
    where: { [column]: { gt: after } },
    orderBy: { [column]: 'asc' } as never,
    take: NAMES_PER_PAGE,
  });
  return groups.flatMap((group) => group[column] ?? []);
}
