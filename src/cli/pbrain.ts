import { createInterface } from 'node:readline';
import { Brain } from '../players/gomocup/brain';
import { LEVELS } from '../players/levels';
import { Failure } from './failure';
import { PACKAGE } from './package';

export async function pbrain(options: { level: string }): Promise<void> {
  const level = LEVELS.find(({ level }) => String(level) === options.level);
  if (!level)
    throw new Failure(`--level must be from 1 to ${LEVELS.length}, not ${options.level}.`);
  const brain = new Brain(level, Math.random, PACKAGE.version);
  for await (const line of createInterface({ input: process.stdin })) {
    if (/^\s*END\s*$/i.test(line)) break;
    const answer = brain.hear(line);
    if (answer !== null) process.stdout.write(`${answer}\n`);
  }
  process.stdin.destroy();
}
