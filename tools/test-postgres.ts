/** `npm run test:postgres` runs the API tests, and those of several servers, on a scratch cluster. */
import { spawnSync } from 'node:child_process';
import { startCluster } from './scratch-postgres';

const SUITES = [
  'tests/http',
  'tests/postgres',
  'tests/store/puzzles',
  'tests/store/search',
  'tests/store/studies',
];

/** `args` go to Jest. */
async function main(args: readonly string[]): Promise<void> {
  // An exit, unlike death by a signal, stops the cluster.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const cluster = await startCluster({ durable: false });
  const jest = [
    require.resolve('jest/bin/jest'),
    ...args,
    '--testPathIgnorePatterns=/node_modules/',
    ...SUITES.map((suite) => `--roots=${suite}`),
  ];
  const { status } = spawnSync(process.execPath, jest, {
    stdio: 'inherit',
    env: { ...process.env, TEST_POSTGRES_URL: cluster.url },
  });
  cluster.stop();
  process.exitCode = status ?? 1;
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
