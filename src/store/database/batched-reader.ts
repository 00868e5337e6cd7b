import { setImmediate as nextTurn } from 'node:timers/promises';
import { failAsUnavailable } from './connection';

/**
 * Looks up values by key. All the calls in one turn of the event loop share a query. The query
 * starts after the last of them, so each sees every write that was committed before it asked.
 */
export class BatchedReader<Value> {
  private next: { keys: Set<string>; values: Promise<Map<string, Value>> } | null = null;

  constructor(private readonly query: (keys: string[]) => Promise<[string, Value][]>) {}

  async read(key: string): Promise<Value | null> {
    if (!this.next) {
      const keys = new Set<string>();
      this.next = { keys, values: this.readSoon(keys) };
    }
    this.next.keys.add(key);
    return (await this.next.values).get(key) ?? null;
  }

  private async readSoon(keys: ReadonlySet<string>): Promise<Map<string, Value>> {
    await nextTurn();
    this.next = null;
    return new Map(await this.query([...keys]).catch(failAsUnavailable));
  }
}
