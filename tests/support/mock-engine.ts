/** Small Gomocup-protocol programs. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshFolder } from './database';

/** Goes along the top row. */
export const PLODS = 'say(`${turn},0`)';

/** The handlers are JavaScript, which sees `say` and `turn`, the moves asked for so far. */
export function mockEngine(
  onTurn,
  { onStart = "say('OK')", onRestart = "say('OK')", onEnd = 'process.exit()' } = {},
) {
  const folder = freshFolder();
  // A shell would take this name apart.
  const path = join(folder, 'mock engine; $0');
  const log = join(folder, 'heard');
  const source = `#!${process.execPath}
    const say = (line) => process.stdout.write(line + '\\r\\n');
    const note = (line) => require('fs').appendFileSync(${JSON.stringify(log)}, line + '\\n');
    let turn = 0;
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      note(line);
      if (/^START/.test(line)) { ${onStart} }
      if (/^PLAY/.test(line)) say(line.slice(5));
      if (line === 'RESTART') { ${onRestart} }
      if (line === 'END') { ${onEnd} }
      if (/^(BEGIN|TURN|DONE)/.test(line)) { ${onTurn}; turn++; }
    });`;
  writeFileSync(path, source, { mode: 0o755 });
  const heard = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  return { path, heard, orders: () => heard().filter((line) => !line.startsWith('INFO')) };
}
