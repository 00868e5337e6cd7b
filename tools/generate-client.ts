/** Runs `prisma generate` for both providers, with no network. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { toPostgresSchema } from './postgres-schema';

const SQLITE_SCHEMA = 'prisma/schema.prisma';
const POSTGRES_SCHEMA = 'prisma/postgresql/schema.prisma';

writeFileSync(POSTGRES_SCHEMA, toPostgresSchema(readFileSync(SQLITE_SCHEMA, 'utf8')));

for (const schema of [SQLITE_SCHEMA, POSTGRES_SCHEMA]) {
  execFileSync(
    process.execPath,
    [require.resolve('prisma/build/index.js'), 'generate', '--no-hints', '--schema', schema],
    {
      stdio: 'pipe',
      env: {
        ...process.env,
        // Prisma would download a schema engine that `generate` never runs. Any existing file stops
        // that, but only this child may see the setting: it makes `migrate diff` pass unchecked.
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        CHECKPOINT_DISABLE: '1',
      },
    },
  );
}
