/** Benchmarks measure `dist`, which is what ships: tsx puts a getter before every import. */
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const ROOT = join(__dirname, '../..');

export const builtFile = (path: string): string => join(ROOT, 'dist', path);

export const loadBuilt = <Module>(path: string): Module =>
  createRequire(__filename)(builtFile(path)) as Module;
