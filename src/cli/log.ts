import pino, { type Logger } from 'pino';
import pretty from 'pino-pretty';

/** JSON lines for a collector; short coloured lines for a person at a terminal. */
export function createLog(level: string): Logger {
  const options = { level, serializers: { err: pino.stdSerializers.errWithCause } };
  if (!process.stdout.isTTY) return pino(options);
  return pino(options, pretty({ ignore: 'pid,hostname', singleLine: true, sync: true }));
}
