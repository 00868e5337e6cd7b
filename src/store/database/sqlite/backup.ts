import { fork } from 'node:child_process';
import { once } from 'node:events';
import { link, mkdir, mkdtemp, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

export class NameTaken extends Error {}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/**
 * Copies a consistent snapshot of the database, even while a server writes to it. The copy is
 * written in a private folder beside the target, and gets its name only once it is complete and on
 * disk.
 */
export async function backUpSqlite(
  file: string,
  target: string,
  signal: AbortSignal,
): Promise<void> {
  const folder = dirname(resolve(target));
  const firstCreated = await mkdir(folder, { recursive: true });
  const scratch = await mkdtemp(`${resolve(target)}.partial-`);
  try {
    const partial = join(scratch, 'backup.db');
    await createWithPermissionsOf(file, partial);
    await writeSnapshot(file, partial, signal);
    await sync(partial, 'r+');
    signal.throwIfAborted();
    await publish(partial, target);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  // A new name survives a power cut only once the folder that lists it has been synced.
  await syncFolder(folder);
  for (let made = folder; firstCreated && made.startsWith(firstCreated); made = dirname(made))
    await syncFolder(dirname(made));
}

async function createWithPermissionsOf(model: string, path: string): Promise<void> {
  const { mode, gid } = await stat(model);
  const handle = await open(path, 'wx', (mode & 0o066) | 0o600);
  try {
    const created = await handle.stat();
    // If the file's group differs from the database's, give that group no more rights than everyone
    // has.
    const groupExcess = created.gid === gid ? 0 : created.mode & 0o070 & ~(mode << 3);
    if (groupExcess) await handle.chmod(created.mode & 0o777 & ~groupExcess);
  } finally {
    await handle.close();
  }
}

async function writeSnapshot(file: string, partial: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const child = fork(require.resolve('./snapshot-process'), [file, partial]);
  let failure: Error | undefined;
  child.on('message', (details) => (failure = Object.assign(new Error(), details)));
  signal.addEventListener('abort', () => child.kill('SIGKILL'));
  const [status, killedBy] = (await once(child, 'close')) as [number | null, string | null];
  if (status !== 0)
    throw failure ?? new Error(`the copying process ended with ${killedBy ?? `status ${status}`}`);
}

/** Unlike a rename, a hard link fails if the name exists, so only one of two backups can get it. */
async function publish(partial: string, target: string): Promise<void> {
  try {
    await link(partial, target).catch(async () => {
      // FAT and some network drives have no hard links. There an empty file claims the name.
      await writeFile(target, '', { flag: 'wx', mode: 0o600 });
      await rename(partial, target);
    });
  } catch (error) {
    throw codeOf(error) === 'EEXIST' ? new NameTaken() : error;
  }
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

async function syncFolder(folder: string): Promise<void> {
  await sync(folder, 'r').catch((error: unknown) => {
    // Windows and some network drives cannot sync a folder, nor can a user who may not list it.
    if (!['EPERM', 'EINVAL', 'EACCES'].includes(codeOf(error))) throw error;
  });
}
