/**
 * npm runs this after an install in a clone, and before it packs. It is plain JavaScript because
 * `npm ci --omit=dev` runs it too, and installs nothing that can run TypeScript.
 */
import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import process from 'node:process';

const RECIPE = 'npm ci --include=dev && npm prune --omit=dev --no-save';

function hasBuildTools() {
  try {
    createRequire(import.meta.url).resolve('tsx');
    return true;
  } catch {
    return false;
  }
}

// A tarball must never be packed from a build that may be older than the source.
const isInstalling = ['ci', 'install'].includes(process.env.npm_command);

const isBuilt = existsSync('dist/cli/main.js');

// `npx gomoku` in a clone runs this too, silently, and a build would look like a hang.
if (process.env.npm_command === 'exec' && isBuilt) {
  process.exitCode = 0;
} else if (hasBuildTools()) {
  process.exitCode = spawnSync('npm run build', { shell: true, stdio: 'inherit' }).status ?? 1;
} else if (isInstalling && isBuilt) {
  console.error(`gomoku: Keeping the existing build in dist. To build again, run: ${RECIPE}`);
} else {
  const remedy = isInstalling ? RECIPE : 'npm ci --include=dev';
  console.error(`gomoku: Building needs the development dependencies. Run: ${remedy}`);
  process.exitCode = 1;
}
