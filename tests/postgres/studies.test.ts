import { childrenCondition } from '../../src/store/studies/rows';
import { openStore } from '../../src/cli/database';
import { defer } from '../support/cleanup';
import { freshDatabaseUrl } from '../support/database';
import { childrenOf, newStudy, studyOn } from '../support/studies';
import { startServers } from './cluster';

test('changes to a study through several servers are made one at a time', async () => {
  const servers = await startServers(3);
  const study = await newStudy(servers[0]);
  const through = (n) => studyOn(servers[n % 3], study);
  const numbers = Array.from({ length: 15 }, (_, n) => n + 1);

  const made = await Promise.all(numbers.map((n) => through(n).put(`h8 h9 a${n} b${n}`)));
  expect(made.map(({ body }) => body.version).sort((a, b) => a - b)).toEqual(numbers);
  expect(childrenOf(await study.node())).toBe('h8:32');

  const headers = { ...study.as, 'If-Match': '"15"' };
  const cuts = await Promise.all(numbers.map((n) => through(n).cut(`h8 h9 a${n}`, headers)));
  expect(cuts.map(({ status }) => status).sort()).toEqual([204, ...Array(14).fill(412)]);
  expect(await study.read()).toMatchObject({ version: 16, nodeCount: 30 });
});

test('a few nodes are found without a scan of their study, even if the statistics have not seen it', async () => {
  const store = await openStore(await freshDatabaseUrl(), { asServer: false });
  defer(() => store.close());
  const { writer, dialect } = store['connection'];
  const fill = (key) =>
    `INSERT INTO "StudyNode" SELECT ${key}, n, 0, n + 1, 1, 0 FROM generate_series(1, 20000) AS n`;
  for (const sql of [
    'ALTER TABLE "StudyNode" SET (autovacuum_enabled = false)',
    fill(1),
    'ANALYZE "StudyNode"',
    fill(2),
  ])
    await writer.$executeRawUnsafe(sql);
  const numbers = Array.from({ length: 100 }, (_, n) => 7 * n + 1);
  const plan = JSON.stringify(
    await writer.$queryRawUnsafe(
      `EXPLAIN ANALYZE SELECT "number" FROM "StudyNode" WHERE ${childrenCondition(dialect, 2, numbers)}`,
    ),
  );
  expect(plan).toContain('rows=100 loops=1');
  expect(plan).not.toContain('Rows Removed');
});
