/** Compares a database with a Prisma schema offline, through Prisma's WebAssembly schema engine. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlMigrationAwareDriverAdapterFactory,
} from '@prisma/driver-adapter-utils';

declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

/** The SQL that would bring the database to the schema, or null if they agree. */
export async function diffToSchema(
  database: SqlMigrationAwareDriverAdapterFactory,
  schema: string,
): Promise<string | null> {
  const bindings = await import('@prisma/schema-engine-wasm/schema_engine_bg');
  const folder = dirname(require.resolve('@prisma/schema-engine-wasm'));
  const { instance } = await WebAssembly.instantiate(
    readFileSync(join(folder, 'schema_engine_bg.wasm')),
    {
      './schema_engine_bg.js': bindings,
    },
  );
  (bindings as unknown as { __wbg_set_wasm(exports: object): void }).__wbg_set_wasm(
    instance.exports,
  );
  instance.exports.__wbindgen_start();

  const files = [{ path: 'schema.prisma', content: schema }];
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(database),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}
