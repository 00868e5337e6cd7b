/** Pieces from which the search puts its statements together. */
import { Prisma } from '../generated/sqlite/client';

/** The numbers are written into the statement, since there may be more than it can have parameters. */
export const integerList = (numbers: readonly number[]): Prisma.Sql =>
  Prisma.raw(`(${numbers.join()})`);

/** A condition such as `"rules" = ?`, or none if the value is undefined. */
export const given = (comparison: string, value: unknown): Prisma.Sql[] =>
  value === undefined ? [] : [Prisma.sql`${Prisma.raw(comparison)} ${value}`];

export const allOf = (conditions: readonly Prisma.Sql[]): Prisma.Sql =>
  conditions.length === 0 ? Prisma.raw('true') : Prisma.join(conditions, ' AND ');
