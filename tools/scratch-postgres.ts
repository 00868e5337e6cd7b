/** A throwaway PostgreSQL cluster on loopback, from the installed server programs. */
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

export interface Cluster {
  readonly url: string;
  stop(): void;
}

export interface ClusterOptions {
  readonly durable: boolean;
  /** In PEM. With these, the cluster offers TLS. */
  readonly tls?: { readonly certificate: string; readonly key: string };
}

const DEBIAN_FOLDER = '/usr/lib/postgresql';

/** The folder with `initdb`: on the PATH, or where Debian keeps it. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_FOLDER)
    ? readdirSync(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a))
    : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')));
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function owner(): { uid: number; gid: number } | undefined {
  const idOf = (flag: string): number =>
    Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

export async function startCluster({ durable, tls }: ClusterOptions): Promise<Cluster> {
  const programs = findPostgres();
  if (!programs)
    throw new Error("PostgreSQL's server programs are not installed: initdb is not on the PATH.");
  const folder = mkdtempSync(join(tmpdir(), 'gomoku-postgres-'));
  const user = owner();
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(join(programs, program), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });

  const password = randomBytes(12).toString('hex');
  writeFileSync(join(folder, 'password'), password);
  run(
    'initdb',
    '--username=gomoku',
    '--pwfile=password',
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--no-locale',
    '--no-sync',
  );
  const tlsFiles: Record<string, string> = tls
    ? { 'server.crt': tls.certificate, 'server.key': tls.key }
    : {};
  for (const [name, pem] of Object.entries(tlsFiles)) {
    writeFileSync(join(folder, 'data', name), pem, { mode: 0o600 });
    if (user) chownSync(join(folder, 'data', name), user.uid, user.gid);
  }
  const port = await freePort();
  const settings = `-h 127.0.0.1 -p ${port} -k ${folder} -c max_connections=200 -c fsync=${durable ? 'on' : 'off'} -c ssl=${tls ? 'on' : 'off'}`;
  run('pg_ctl', '--wait', '--log=log', '-o', settings, 'start');

  const stop = (): void => {
    process.off('exit', stop);
    run('pg_ctl', '--wait', '--mode=immediate', 'stop');
    rmSync(folder, { recursive: true, force: true });
  };
  process.on('exit', stop);
  return { url: `postgresql://gomoku:${password}@127.0.0.1:${port}/postgres`, stop };
}
