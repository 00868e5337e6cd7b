/** Bundles `src/web` into `dist/web`, which any static file server can host. */
import { type BuildOptions, buildSync } from 'esbuild';

export const PAGE_BUILD: BuildOptions = {
  entryPoints: [
    { in: 'src/web/index.html', out: 'index' },
    { in: 'src/web/icon.svg', out: 'assets/icon' },
    { in: 'src/web/main.ts', out: 'assets/main' },
    { in: 'src/web/live/worker.ts', out: 'assets/worker' },
    { in: 'src/web/styles/main.css', out: 'assets/main' },
  ],
  outdir: 'dist/web',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  charset: 'utf8',
  target: ['chrome120', 'firefox126', 'safari17.4'],
  logLevel: 'warning',
};

export function buildPage(): void {
  buildSync(PAGE_BUILD);
}

if (require.main === module) buildPage();
