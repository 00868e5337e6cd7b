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
 * Buffers log lines and writes them once per turn of the event loop. Lines are dropped if the disk
 * is full or the reader has stalled, because pino's own output would then end the process or use
 * unbounded memory.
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
