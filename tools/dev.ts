/** `npm run dev`: the server restarts, and the page is bundled again, when its source changes. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { context } from 'esbuild';
import { PAGE_BUILD } from './build-page';

async function develop(): Promise<void> {
  const page = await context({ ...PAGE_BUILD, minify: false, sourcemap: 'inline' });
  await page.watch();
  const command = [require.resolve('tsx/cli'), 'watch', 'src/cli/main.ts', 'serve'];
  const server = spawn(process.execPath, command, { stdio: 'inherit' });
  // The terminal sends Ctrl-C to the server too; this process only has to outlive it.
  process.on('SIGINT', () => {}).on('SIGTERM', () => server.kill());
  await once(server, 'exit');
  await page.dispose();
}

void develop();
