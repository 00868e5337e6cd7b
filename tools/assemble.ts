/** Compiles AssemblyScript to WebAssembly. Run alone, it compiles the engine's kernels. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const ROOT = join(__dirname, '..');
const KERNELS = {
  source: 'src/engine/assembly/kernels.ts',
  output: join(ROOT, 'src/engine/generated/kernels.json'),
};
/**
 * The stub runtime and the empty `abort` leave the module without a garbage collector and without
 * imports of the compiler's own. Warning 112 is about passing vectors to JavaScript, which no module here does.
 */
const FLAGS = '--enable simd -O3 --noAssert --runtime stub --use abort= --disableWarning 112'.split(
  ' ',
);

/** `source` is a path from the project's root. */
export function assemble(source: string): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'gomoku-wasm-'));
  const file = join(folder, 'module.wasm');
  const compiler = require.resolve('assemblyscript/bin/asc.js');
  try {
    execFileSync(process.execPath, [compiler, source, ...FLAGS, '--outFile', file], { cwd: ROOT });
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (require.main === module) {
  mkdirSync(dirname(KERNELS.output), { recursive: true });
  // As JSON, the engine can import the bytes without reading a file.
  writeFileSync(KERNELS.output, JSON.stringify([...assemble(KERNELS.source)]));
}
