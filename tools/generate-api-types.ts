/** Writes the API's TypeScript types from openapi.yaml, for the page and the package's users. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import openapiTS, { astToString, COMMENT_HEADER } from 'openapi-typescript';

export const API_TYPES_FILE = 'src/web/generated/api.d.ts';

async function generateApiTypes(): Promise<void> {
  // A request may leave out a field that has a default, so such fields must stay optional.
  const types = await openapiTS(readFileSync('openapi.yaml', 'utf8'), {
    defaultNonNullable: false,
  });
  mkdirSync(dirname(API_TYPES_FILE), { recursive: true });
  writeFileSync(API_TYPES_FILE, COMMENT_HEADER + astToString(types));
}

if (require.main === module) void generateApiTypes();
