import { createInterface } from 'node:readline';
import { ProtocolHandler } from '../players/gomocup/protocol-handler';
import { LEVELS } from '../players/levels';
import { Failure } from './failure';
import { PACKAGE } from './package';

export async function pbrain(options: { level: string }): Promise<void> {
  const level = LEVELS.find(({ level }) => String(level) === options.level);
  if (!level)
    throw new Failure(`--level must be from 1 to ${LEVELS.length}, not ${options.level}.`);
  const handler = new ProtocolHandler(level, Math.random, PACKAGE.version);
  for await (const line of createInterface({ input: process.stdin })) {
    if (/^\s*END\s*$/i.test(line)) break;
    const answer = handler.handleLine(line);
    if (answer !== null) process.stdout.write(`${answer}\n`);
  }
  process.stdin.destroy();
}
