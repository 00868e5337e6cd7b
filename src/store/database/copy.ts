/** Copies every row of every table, keys and secrets' hashes included, in one transaction on the target. */
import { BACKFILLS } from './backfills';
import type { Connection, Dialect, Source, Transaction } from './connection';
import { insertStatement } from './json-rows';
import { type Table, TABLE_NAMES, type TableName, TABLES } from './tables';

const NO_TIME_LIMIT = { maxWait: 10_000, timeout: 2 ** 31 - 1 };
const SOURCE_CHANGED = 'the source changed meanwhile; stop its servers and copy again';

type Row = Record<string, unknown>;
type RowCounts = Partial<Record<TableName, number>>;

/** What Prisma's client offers for every table. */
interface Model {
  count(): Promise<number>;
  findMany(query: object): Promise<Row[]>;
}

const modelOf = (client: Transaction, name: TableName): Model =>
  client[(name[0].toLowerCase() + name.slice(1)) as Uncapitalize<TableName>];

/** Gives the number of rows in each table that the source has. */
export function copyDatabase(source: Source, target: Connection): Promise<RowCounts> {
  return target.writer.$transaction(async (tx) => {
    for (const name of TABLE_NAMES) {
      const present = await modelOf(tx, name).count();
      if (present > 0)
        throw new Error(`the target must be empty, and it holds ${present} ${name.toLowerCase()}s`);
    }
    const copied: RowCounts = {};
    try {
      for (const name of TABLE_NAMES.filter((name) => source.tables.includes(name)))
        copied[name] = await copyTable(name, source.reader, tx, target.dialect);
    } catch (error) {
      // The events of a game created during the copy fail their foreign key, which hides the cause.
      await checkRowCounts(source, copied);
      throw error;
    }
    await checkRowCounts(source, copied);

    // A move between reading a game and reading its events would leave its row behind its log.
    const { _sum } = await tx.game.aggregate({ _sum: { version: true } });
    if (copied.Event !== (_sum.version ?? 0)) throw new Error(SOURCE_CHANGED);

    for (const [name, backfill] of Object.entries(BACKFILLS))
      if (!source.tables.includes(name)) await tx.$executeRawUnsafe(backfill);
    return copied;
  }, NO_TIME_LIMIT);
}

/** Throws unless each table that has been copied still has that many rows in the source. */
async function checkRowCounts(source: Source, copied: RowCounts): Promise<void> {
  for (const name of TABLE_NAMES) {
    if (name in copied && copied[name] !== (await modelOf(source.reader, name).count()))
      throw new Error(SOURCE_CHANGED);
  }
}

async function copyTable(
  name: TableName,
  source: Transaction,
  target: Transaction,
  dialect: Dialect,
): Promise<number> {
  const { primaryKey, rowsPerPage, hasCounter }: Table = TABLES[name];
  const insert = insertStatement<Row>(dialect, name);
  const orderBy = primaryKey.map((column) => ({ [column]: 'asc' }));
  let count = 0;
  let last: Row | undefined;
  do {
    const where = last && after(last, primaryKey);
    const rows = await modelOf(source, name).findMany({ where, orderBy, take: rowsPerPage });
    await insert(target, rows);
    count += rows.length;
    last = rows.at(rowsPerPage - 1);
  } while (last);
  if (hasCounter && dialect.resetCounter)
    await target.$executeRawUnsafe(dialect.resetCounter(name, primaryKey[0]));
  return count;
}

/** The rows that follow `row` in key order. The plain `gte` lets the database start there in its index. */
function after(row: Row, [column, ...rest]: readonly string[]): object {
  const later = { [column]: { gt: row[column] } };
  return rest.length === 0
    ? later
    : { [column]: { gte: row[column] }, OR: [later, after(row, rest)] };
}
