/** Writes the API's TypeScript types from openapi.yaml, for the page and the package's users. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import openapiTS, { astToString, COMMENT_HEADER } from 'openapi-typescript';

export const API_TYPES_FILE = 'src/web/generated/api.d.ts';

/** The `content` of a request or response that has exactly two media types. */
const TWO_MEDIA_TYPES =
  /content: (\{\s+"[^"]+": ([^;{]+);\s+"[^"]+": (?:string|\{[^}]+\});\s+\});/g;
const HEADER_PARAMETER = /^( +)"((?:idempotency|if|last)-[a-z-]+)"(\?: \w+;)$/gm;

/**
 * A typed client takes a body to be any of its media types, so a game would be `Game | string`,
 * although text is sent only to those who ask for it. With this index signature the client finds the
 * first type alone, unless it names another.
 */
const preferFirstMediaType = (types: string): string =>
  types.replace(TWO_MEDIA_TYPES, 'content: { [mediaType: string]: $2 } & $1;');

/** The spec names headers in lower case and the manual in capitals. HTTP takes either, so the types do too. */
function addCapitalisedHeaders(types: string): string {
  const capitalise = (name: string): string =>
    name.replace(/\bid\b|\b[a-z]/g, (start) => start.toUpperCase());
  return types.replace(
    HEADER_PARAMETER,
    (line, indent: string, name: string, type: string) =>
      `${line}\n${indent}"${capitalise(name)}"${type}`,
  );
}

/**
 * A typed client takes a body to be any of the route's successful answers. With the dry run's among
 * them, every importer would have to handle a null `id` that it can never get.
 */
const withoutDryRun = (types: string): string =>
  types.replace(/ *\/\*\* @description With `dryRun`[^]*?"DryRunReport"\];\s+\};\s+\};\n/, '');

/** Likewise, an export gives 202 only with `review`, and no other exporter should have to handle it. */
const withoutPendingExport = (types: string): string =>
  types.replace(
    / *\/\*\* @description With `review`: still[^]*?"text\/plain": string;(\s+\};){2}\n/,
    '',
  );

/** Only an account joins without getting a token. Code that joins as a guest relies on there being one. */
const withTokenOnJoining = (types: string): string =>
  types.replace(/(\bJoinedGame: \{[^]*?\btoken)\?:/, '$1:');

async function generateApiTypes(): Promise<void> {
  // A request may leave out a field that has a default, so such fields must stay optional.
  const types = await openapiTS(readFileSync('openapi.yaml', 'utf8'), {
    defaultNonNullable: false,
  });
  mkdirSync(dirname(API_TYPES_FILE), { recursive: true });
  writeFileSync(
    API_TYPES_FILE,
    COMMENT_HEADER +
      addCapitalisedHeaders(
        preferFirstMediaType(
          withoutPendingExport(withoutDryRun(withTokenOnJoining(astToString(types)))),
        ),
      ),
  );
}

if (require.main === module) void generateApiTypes();
