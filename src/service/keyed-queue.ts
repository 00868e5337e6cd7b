/**
 * Runs tasks that have the same key one at a time, in order. Tasks with different keys run
 * concurrently.
 */
export class KeyedQueue {
  private readonly tails = new Map<string, Promise<void>>();

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const outcome = this.tails.get(key)?.then(task) ?? task();
    const release = (): void => {
      if (this.tails.get(key) === tail) this.tails.delete(key);
    };
    const tail = outcome.then(release, release);
    this.tails.set(key, tail);
    return outcome;
  }
}
