/** The built server as a child process, on a free loopback port and a scratch database. */
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtFile } from './built';

const START_LIMIT_MS = 30_000;

/** The limiter still counts each request, but one address may stand in for many clients. */
export const NO_RATE_LIMIT = { RATE_LIMIT_PER_MINUTE: '1000000000' };

export interface Server {
  readonly url: string;
  residentMb(): number;
}

/** The server has its default settings and `variables`; the caller's environment and `.env` stay out. */
export function withServer<Result>(
  use: (server: Server) => Promise<Result>,
  variables: Readonly<Record<string, string>> = {},
): Promise<Result> {
  return withProcess([builtFile('cli/main.js'), 'serve'], use, variables);
}

/** A server on a SQLite file that outlives it. */
export const serving = <Result>(
  file: string,
  use: (server: Server) => Promise<Result>,
  variables: Readonly<Record<string, string>> = {},
): Promise<Result> =>
  withServer(use, { ...variables, ...NO_RATE_LIMIT, DATABASE_URL: `file:${file}` });

/** Runs Node with `args`, for a program that prints "listening on URL". */
export async function withProcess<Result>(
  args: readonly string[],
  use: (server: Server) => Promise<Result>,
  variables: Readonly<Record<string, string>> = {},
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'gomoku-bench-'));
  // A file and not a pipe, so that the client spends no time reading the request log.
  const logFile = join(folder, 'server.log');
  const log = openSync(logFile, 'w');
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env: { ...variables, HOST: '127.0.0.1', PORT: '0' },
    stdio: ['ignore', log, 'inherit'],
  });
  closeSync(log);
  const exited = once(child, 'exit');
  const cleanUp = (): void => {
    child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', cleanUp);
  try {
    const url = await announcedUrl(child, logFile);
    return await use({ url, residentMb: () => residentMb(child) });
  } finally {
    child.kill();
    await exited;
    process.off('exit', cleanUp);
    cleanUp();
  }
}

async function announcedUrl(child: ChildProcess, logFile: string): Promise<string> {
  const deadline = performance.now() + START_LIMIT_MS;
  while (child.exitCode === null && performance.now() < deadline) {
    const url = /listening on (http:\/\/[\d.]+:\d+)/.exec(readFileSync(logFile, 'utf8'))?.[1];
    if (url) return url;
    await sleep(20);
  }
  throw new Error('the server did not start, or its LOG_LEVEL hid its address.');
}

export function residentMb({ pid }: ChildProcess): number {
  const status = `/proc/${pid}/status`;
  const kibibytes = existsSync(status)
    ? /VmRSS:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]
    : execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return (Number(kibibytes) * 1024) / 1e6;
}
