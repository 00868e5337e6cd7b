import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { z } from 'zod';
import type { EngineList } from '../players/gomocup/outside-seats';

/** Reads `name=path,...`. A wrong path is found at start, not by the first game that needs it. */
export function parseEngines(text: string, context: z.RefinementCtx): EngineList {
  const engines = new Map<string, string>();
  for (const item of text.split(',').filter((item) => item.trim() !== '')) {
    const [, name, path] = /^\s*([\w.-]{1,40})\s*=\s*(\S.*?)\s*$/.exec(item) ?? [];
    if (name === undefined) context.addIssue('expected name=path, with commas between engines');
    else if (engines.has(name)) context.addIssue(`${name} is listed twice`);
    else if (!isProgram(path)) context.addIssue(`${path} is not an executable file`);
    else engines.set(name, resolve(path));
  }
  return engines;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
