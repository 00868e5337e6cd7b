import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '../../../src/store/database/connect';
import { listLeaders } from '../../../src/store/ratings/leaderboard';

const NOW = 1000;
/** Best first, with two ties. Deleted accounts stand at the top, in a long run and at the bottom. */
const BOARD = Array.from({ length: 24 }, (_, index) => ({
  username: `p${99 - index}`,
  rating: index < 3 ? 1900.5 - index : index < 15 ? 1662.3108939062977 : 1337.6891060937023,
  isDeleted: index === 0 || (index >= 7 && index < 13) || index === 23,
  isEstablished: index % 3 !== 2,
}));

const folder = mkdtempSync(join(tmpdir(), 'gomoku-leaderboard-'));
let connection;

beforeAll(async () => {
  connection = await connect(`file:${join(folder, 'games.db')}`, false);
  for (const { username, rating, isDeleted, isEstablished } of BOARD) {
    const strength = { rating, deviation: isEstablished ? 60 : 290, volatility: 0.06 };
    const establishedUntil = isEstablished ? NOW + 1 : null;
    const row = { rules: 'renju', ...strength, games: 1, playedAt: 0, establishedUntil };
    await connection.writer.account.create({
      data: {
        username,
        nameKey: username,
        bot: false,
        createdAt: 0,
        deletedAt: isDeleted ? 1 : null,
        ratings: { create: { ...row, isEstablished } },
      },
    });
  }
});

afterAll(async () => {
  await connection.close();
  rmSync(folder, { recursive: true });
});

describe.each([false, true])('with provisional=%s', (provisional) => {
  const expected = BOARD.filter((row) => !row.isDeleted && (provisional || row.isEstablished)).map(
    ({ username }, index) => [index + 1, username],
  );

  test.each([1, 2, 3, 4, 11, 16, 100])(
    'full pages of %i cross ties and deleted accounts, and rank everyone else once',
    async (limit) => {
      const pages: unknown[][] = [];
      let cursor;
      do {
        const query = { rules: 'renju', provisional, limit, cursor };
        const { leaders, nextCursor } = await listLeaders(connection.reader, query, NOW);
        pages.push(leaders.map(({ rank, username }) => [rank, username]));
        cursor = nextCursor ?? undefined;
      } while (cursor);
      expect(pages).toEqual(
        Array.from({ length: Math.ceil(expected.length / limit) }, (_, page) =>
          expected.slice(page * limit, (page + 1) * limit),
        ),
      );
    },
  );
});
