/** Compiles `src` into a clean `dist`. Types are checked by `npm run typecheck`. */
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';
import { buildPage } from './build-page';
import { API_TYPES_FILE } from './generate-api-types';

rmSync('dist', { recursive: true, force: true });
execFileSync(
  process.execPath,
  [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.build.json'],
  { stdio: 'inherit' },
);
chmodSync('dist/cli/main.js', 0o755);
chmodSync('dist/cli/pbrain-main.js', 0o755);
copyFileSync(API_TYPES_FILE, 'dist/api.d.ts');
buildPage();
