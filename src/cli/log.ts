import pino, { type DestinationStream, type Logger } from 'pino';
import pretty from 'pino-pretty';

const MAX_UNREAD_BYTES = 16 * 1024 * 1024;

/** JSON lines for a collector; short coloured lines for a person at a terminal. */
export function createLog(level: string): Logger {
  const options = { level, serializers: { err: pino.stdSerializers.errWithCause } };
  if (!process.stdout.isTTY) return pino(options, lossyOutput());
  return pino(options, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
}

/**
 * One write for each turn of the event loop. It drops what a full disk or a stalled reader cannot
 * take, where pino's own output would end the process or grow without a bound.
 */
function lossyOutput(): DestinationStream {
  let lines = '';
  const flush = (): void => {
    if (lines && process.stdout.writableLength < MAX_UNREAD_BYTES) process.stdout.write(lines);
    lines = '';
  };
  process.stdout.on('error', () => {});
  process.on('exit', flush);
  return {
    write(line: string): void {
      if (!lines) setImmediate(flush);
      lines += line;
    },
  };
}
