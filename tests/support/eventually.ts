import { setImmediate as nextTurn } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

/** Repeats `check` until it stops throwing. Only a failing test ever waits out the patience. */
export async function eventually(check) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > giveUpAt) throw error;
    }
    await nextTurn();
  }
}
