/** Runs `prisma generate` with no network. */
import { execFileSync } from 'node:child_process';

execFileSync(
  process.execPath,
  [require.resolve('prisma/build/index.js'), 'generate', '--no-hints'],
  {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: {
      ...process.env,
      // Prisma would download a schema engine that `generate` never runs. Any existing file stops
      // that, but only this child may see the setting: it makes `migrate diff` pass unchecked.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
    },
  },
);
