/** Whether drawing a puzzle slows down as puzzles are added, also for an account that has solved most of them. */
import { join } from 'node:path';
import { PLACES } from '../../src/store/puzzles/puzzle-rows';
import { createAccount, WITH_ADMIN } from './accounts';
import type { Benchmark, Figure } from './benchmark';
import { call, createGame, timed } from './client';
import { compareSizes } from './compare-sizes';
import { withScratchFolder } from './scratch-folder';
import { serving } from './server';
import { sized } from './size';
import { copyDatabase, withDatabase } from './stored-games';

const PUZZLES = 100_000;
const SOLVER = 'Mei';

/** One puzzle in ten is a `vct`, and one in two is the account's own. It has solved four in five. */
function addPuzzles(file: string, count: number): void {
  const offer = (audience: string, condition: string): string =>
    `INSERT INTO PuzzleOffer (audience, rules, kind, place, puzzleId)
      SELECT '${audience}', rules, kind, abs(random() % ${PLACES}), id FROM Puzzle WHERE ${condition}`;
  withDatabase(file, (db) =>
    db.exec(`PRAGMA synchronous = OFF; PRAGMA cache_size = -100000;
      WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
      INSERT INTO Puzzle (id, gameKey, rules, size, moves, kind, length, missed)
        SELECT hex(randomblob(11)), key, rules, 15, 'h8 h9', iif(n % 10, 'vcf', 'vct'), 3, 0 FROM numbers, Game;
      ${offer('', 'true')};
      ${offer(SOLVER, 'random() % 2 = 0')};
      INSERT INTO SolvedPuzzle (account, puzzleId) SELECT '${SOLVER}', id FROM Puzzle WHERE random() % 5 <> 0`),
  );
}

async function compareDraws(urls: readonly string[], token: string): Promise<Figure[]> {
  const draws: [label: string, query: string, token?: string][] = [
    ['a guest', ''],
    ['a guest, of the rarer kind', '?rules=freestyle&kind=vct'],
    ['an account that has solved 80%', '', token],
    ['the same, from its own games', '?mine=true', token],
  ];
  const figures: Figure[] = [];
  for (const [label, query, bearer] of draws) {
    const both = urls.map((url) => `${url}/puzzles/next${query}`);
    for (const url of both) await call(url, undefined, bearer);
    figures.push(...(await compareSizes(label, both, (url) => timed(url, undefined, bearer))));
  }
  return figures;
}

async function measure(folder: string): Promise<Figure[]> {
  const [empty, few, many] = ['empty', 'few', 'many'].map((name) => join(folder, `${name}.db`));
  const { token } = await serving(
    empty,
    async (server) => {
      await createGame(server, { moves: ['pass', 'pass'] });
      return createAccount(server, SOLVER);
    },
    WITH_ADMIN,
  );
  const count = sized(PUZZLES / 10, 1000);
  for (const file of [few, many]) copyDatabase(empty, file);
  addPuzzles(few, count);
  addPuzzles(many, 10 * count);
  return serving(few, (small) =>
    serving(many, (large) => compareDraws([small.url, large.url], token)),
  );
}

export const puzzles: Benchmark = {
  name: 'puzzles',
  summary: 'drawing the next puzzle from 100,000, against a tenth',
  run: () => withScratchFolder(measure),
};
